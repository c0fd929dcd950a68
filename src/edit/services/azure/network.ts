/** Finds or makes the resource group, network and subnets of a new service. */
import type { Item } from "../../../cloud/architecture/model/items";
import { follow, read, textAt } from "../../../cloud/architecture/model/paths";
import { roleOf } from "../../../cloud/architecture/model/services";
import { formatCidr } from "../../../schema/ip";
import { argumentCode } from "../draft/conventions";
import { CannotWrite, type Draft, type Snippet } from "../draft/draft";
import {
  addNetwork,
  chosenNetwork,
  freeNetworkRange,
  freeRange,
  partFor,
  rangeOfItem,
  subnetsIn,
  within,
} from "../draft/networks";
import { Part } from "../draft/parts";
import { bareNameWithin, hcl, made, name, type Piece, recipe, slug, variable } from "../draft/snippets";

interface Group {
  readonly name: string;
  readonly location: string;
  /** Code for a text that no other deployment has. */
  readonly seed: string;
}

const locationVariable = variable("location", "The Azure region to build in.", { default: '"eastus2"' });

/** The group of the service or box that was aimed at, or else that of the network, or else the fullest. */
function groupOf(draft: Draft): Group {
  return draft.once(groupOf, (): Group => {
    // What goes into a network must be in its region.
    const target = within(draft);
    const aimed = !target || roleOf(target) === "subnet" ? (networkItem(draft) ?? target) : target;
    const own = aimed?.module === draft.site.open ? aimed.block : undefined;
    const [named, located] = ["resource_group_name", "location"].map((argument) =>
      argumentCode(own, argument),
    );
    const candidates = [
      ...(aimed ? [aimed, ...follow(aimed, "resource_group_name").map(({ item }) => item)] : []),
      ...draft.site.ofType("azurerm_resource_group").sort((a, b) => b.referrers.size - a.referrers.size),
    ].filter((item) => item.type === "resource_group");
    const existing = candidates.map((item) => partFor(draft, item)).find((part) => part.gives("name"));
    const seed = existing?.gives("id") ? existing.first("id") : undefined;
    if (named && located && !/\b(each|count)\./.test(named + located))
      return { name: named, location: located, seed: seed ?? named };
    if (!existing && draft.context.module.byAddress.has("var.resource_group_name"))
      return {
        name: "var.resource_group_name",
        location: locationVariable(draft),
        seed: "var.resource_group_name",
      };
    const part =
      existing ??
      Part.added(
        draft,
        made(
          "azurerm_resource_group",
          "main",
          hcl`
            resource "azurerm_resource_group" "this" {
              name     = ${name}
              location = ${locationVariable}
            }`,
        )(draft),
      );
    return {
      name: part.first("name"),
      location: part.gives("location") ? part.first("location") : locationVariable(draft),
      seed: part.first(part.gives("id") ? "id" : "name"),
    };
  });
}

export const inGroup: Snippet = (draft) => `resource_group_name = ${groupOf(draft).name}`;
export const placed: Snippet = (draft) => `${inGroup(draft)}\nlocation = ${groupOf(draft).location}`;
export const groupLocation: Snippet = (draft) => groupOf(draft).location;

const hash: Snippet = (draft) => `\${substr(sha1(${groupOf(draft).seed}), 0, 8)}`;

/** For names that must be unique in all of Azure. */
export const uniqueName = hcl`"${bareNameWithin(35)}-${hash}"`;
/** The same where only a few letters and digits are allowed. */
export const shortUniqueName = hcl`"${(draft) => slug(draft).replaceAll("-", "").slice(0, 16)}${hash}"`;

export const NETWORK = recipe(
  "main",
  hcl`
    resource "azurerm_virtual_network" "this" {
      name          = ${name}
      ${placed}
      address_space = ["${(draft) => formatCidr(freeNetworkRange(draft, "azurerm_virtual_network"))}"]
    }`,
);

function networkItem(draft: Draft): Item | undefined {
  return draft.once(networkItem, () => chosenNetwork(draft, "azurerm_virtual_network", "name"));
}

export function network(draft: Draft): Part {
  return draft.once(network, () => {
    const item = networkItem(draft);
    return item
      ? partFor(draft, item)
      : Part.added(draft, addNetwork(draft, "azurerm_virtual_network", NETWORK));
  });
}

const range =
  (smallest?: number): Snippet =>
  (draft) => {
    const item = networkItem(draft);
    if (item && read(item, "subnet").length > 0)
      throw new CannotWrite(
        `${item.configAddress} has subnet blocks, so the provider would remove a separate subnet. Make them azurerm_subnet resources first.`,
      );
    const whole = item ? rangeOfItem(item) : freeNetworkRange(draft, "azurerm_virtual_network");
    const { cidr, bits, index } = freeRange(draft, item, whole, smallest);
    const isWrittenOut = /^\[\s*"[\d./]+"/.test(network(draft).code("address_space") ?? "");
    return cidr && (isWrittenOut || !network(draft).gives("address_space"))
      ? `"${formatCidr(cidr)}"`
      : `cidrsubnet(tolist(${network(draft).first("address_space")})[0], ${bits}, ${index})`;
  };

const networkGroup: Snippet = (draft) =>
  network(draft).gives("resource_group_name")
    ? `resource_group_name = ${network(draft).first("resource_group_name")}`
    : inGroup(draft);

/** A subnet for one service alone. Some services want it delegated to them, and some want a fixed name. */
export function ownSubnet({ delegate, fixedName }: { delegate?: string; fixedName?: string } = {}): Snippet {
  const action = /^Microsoft\.(DB|App)/.test(delegate ?? "") ? "join/action" : "action";
  return hcl`
    resource "azurerm_subnet" "this" {
      name                 = ${fixedName ? `"${fixedName}"` : name}
      ${networkGroup}
      virtual_network_name = ${(draft) => network(draft).first("name")}
      address_prefixes     = [${range(fixedName ? 26 : undefined)}]
      ${!fixedName && 'service_endpoints = ["Microsoft.KeyVault", "Microsoft.Storage"]'}

      ${
        delegate &&
        hcl`
      delegation {
        name = "this"

        service_delegation {
          name    = "${delegate}"
          actions = ["Microsoft.Network/virtualNetworks/subnets/${action}"]
        }
      }`
      }
    }`;
}

/** The id of the subnet that a firewall, a bastion or a gateway must be in. A network has one of each name. */
export function namedSubnet(fixedName: string, type: string): Snippet {
  return (draft) => {
    const item = subnetsIn(draft, networkItem(draft)).find((each) => textAt(each, "name") === fixedName);
    if (!item) return `${made("azurerm_subnet", draft.label, ownSubnet({ fixedName }))(draft)}.id`;
    const [user] = item.referrers.get(type) ?? [];
    if (user)
      throw new CannotWrite(`A network has only one ${fixedName}, and ${user.from.configAddress} is in it.`);
    return partFor(draft, item).first("id");
  };
}

const isReserved = (item: Item): boolean =>
  read(item, "delegation").length > 0 ||
  /^(Azure\w+|Gateway)Subnet$/.test(textAt(item, "name") ?? "") ||
  ["application_gateway", "api_management", "kubernetes_cluster"].some((type) => item.referrers.has(type));

/** A subnet that any machine may be in. */
export function commonSubnet(draft: Draft): Item | undefined {
  const usable = subnetsIn(draft, networkItem(draft)).filter(
    (each) => !isReserved(each) && partFor(draft, each).gives("id"),
  );
  return usable.find((each) => each === within(draft)) ?? usable[0];
}

/** The id of that subnet, or of a new one. */
export const subnet: Snippet = (draft) =>
  draft.once(subnet, () => {
    const item = commonSubnet(draft);
    return item
      ? partFor(draft, item).first("id")
      : `${made("azurerm_subnet", "private", ownSubnet())(draft)}.id`;
  });

/** Azure lets the whole network in unless a rule says otherwise. With this one, only what is allowed gets in. */
export const securityGroup = hcl`
  resource "azurerm_network_security_group" "this" {
    name = ${name}
    ${placed}
  }

  resource "azurerm_network_security_rule" "this_deny_network" {
    name                        = "deny-network"
    resource_group_name         = azurerm_network_security_group.this.resource_group_name
    network_security_group_name = azurerm_network_security_group.this.name
    priority                    = 4096
    direction                   = "Inbound"
    access                      = "Deny"
    protocol                    = "*"
    source_address_prefix       = "VirtualNetwork"
    source_port_range           = "*"
    destination_address_prefix  = "*"
    destination_port_range      = "*"
  }`;

export function groupOnSubnet(subnetId: Piece): Snippet {
  return hcl`
    resource "azurerm_subnet_network_security_group_association" "this" {
      subnet_id                 = ${subnetId}
      network_security_group_id = azurerm_network_security_group.this.id
    }`;
}

export const publicAddress = (settings?: string): Snippet => hcl`
  resource "azurerm_public_ip" "this" {
    name = ${name}
    ${placed}
    allocation_method = "Static"
    sku               = "Standard"
    ${settings}
  }`;

export const identity = hcl`
  resource "azurerm_user_assigned_identity" "this" {
    name = ${name}
    ${placed}
  }`;
