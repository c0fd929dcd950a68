/** Network security rules, and the pools of load balancers and gateways. */
import { APPLICATION_GROUPS } from "../../../cloud/architecture/azure/network";
import { PATHS } from "../../../cloud/architecture/azure/table";
import { follow, read, textAt, textOf } from "../../../cloud/architecture/model/paths";
import { publicAddressOf, subnetsOf } from "../../../cloud/architecture/model/services";
import { quote } from "../../../hcl/print";
import { groupOnSubnet, ownSubnet, placed, publicAddress, subnet } from "../../services/azure/network";
import { pool } from "../../services/azure/recipes";
import { CannotWrite, type Draft } from "../../services/draft/draft";
import { partFor, placeWithin } from "../../services/draft/networks";
import { Part } from "../../services/draft/parts";
import { hcl, made, name, slug } from "../../services/draft/snippets";
import {
  add,
  type End,
  freeNumber,
  isShared,
  labelOf,
  type Opening,
  type Pair,
  partsAt,
  requireSameNetwork,
} from "../model/intent";

const SCALE_SET = "linux_virtual_machine_scale_set";
export const SINGLE_MACHINES = ["linux_virtual_machine", "virtual_machine"];
export const MACHINES = [...SINGLE_MACHINES, SCALE_SET];
export const APPS = ["linux_web_app", "linux_function_app"];

const SET_ADDRESS = "network_interface.ip_configuration";
const isMachine = ({ item }: End): boolean => item.type.includes("virtual_machine");

function interfaceOf(draft: Draft, { part }: End): Part {
  const [found] = partsAt(draft, part, "network_interface_ids");
  if (!found)
    throw new CannotWrite(`The network interface of ${part.address} is not defined in this project.`);
  return found;
}

/** Rules know a machine by an application security group that only it is in. */
function applicationGroupOf(draft: Draft, end: End): string {
  return draft.once(`application group ${end.item.address}`, () => {
    const own = partsAt(draft, end.part, APPLICATION_GROUPS).find(
      (group) => !isShared(draft, group, end, () => APPLICATION_GROUPS),
    );
    if (own) return own.all("id");
    const label = draft.add(
      end.label,
      hcl`
        resource "azurerm_application_security_group" "this" {
          name = ${name}
          ${placed}
        }

        ${
          end.item.type !== SCALE_SET &&
          hcl`
        resource "azurerm_network_interface_application_security_group_association" "this" {
          network_interface_id          = ${interfaceOf(draft, end).get("id")}
          application_security_group_id = azurerm_application_security_group.this.id
        }`
        }`,
    );
    const id = `azurerm_application_security_group.${label}.id`;
    if (end.item.type === SCALE_SET) end.part.append(`${SET_ADDRESS}.application_security_group_ids`, id);
    return `[${id}]`;
  });
}

function subnetOf(draft: Draft, { item, part }: End): Part {
  const own = Part.of(
    draft,
    part.items.flatMap(subnetsOf).map((each) => each.item),
  );
  if (!own) throw new CannotWrite(`The subnet of ${item.block.address} is not defined in this project.`);
  return own;
}

/** Traffic must pass the group of the subnet and that of the interface. Without either, the subnet gets one. */
function groupsOf(draft: Draft, end: End): { group: Part; isOwn: boolean }[] {
  const inSubnet = subnetOf(draft, end);
  const isAlone = !isShared(draft, inSubnet, end, ({ service }) => service?.subnets);
  const groups = [
    ...partsAt(draft, end.part, end.item.service?.groups).map((group) => ({
      group,
      isOwn: !isShared(draft, group, end, ({ service }) => service?.groups),
    })),
    ...partsAt(draft, inSubnet, PATHS.subnet.groups).map((group) => ({
      group,
      isOwn:
        isAlone &&
        group.items.every(
          (each) =>
            (each.referrers.get("subnet_network_security_group_association")?.length ?? 0) <=
            inSubnet.items.length,
        ),
    })),
  ];
  // The same group is often on both.
  if (groups.length > 0)
    return groups.flatMap(({ group }, index) => {
      const same = groups.filter((other) => other.group.items[0] === group.items[0]);
      return same[0] === groups[index] ? { group, isOwn: same.every(({ isOwn }) => isOwn) } : [];
    });
  // A subnet takes one group, and one that is looked up may have it.
  const isLookedUp = inSubnet.block?.kind === "data";
  if (isLookedUp && (!isMachine(end) || end.item.type === SCALE_SET))
    throw new CannotWrite(
      `${inSubnet.address} is only looked up here, so its security group can't be changed.`,
    );
  const label = draft.add(
    end.label,
    hcl`
      resource "azurerm_network_security_group" "this" {
        name = ${name}
        ${placed}
      }

      ${
        isLookedUp
          ? hcl`
      resource "azurerm_network_interface_security_group_association" "this" {
        network_interface_id      = ${interfaceOf(draft, end).get("id")}
        network_security_group_id = azurerm_network_security_group.this.id
      }`
          : groupOnSubnet(inSubnet.get("id"))
      }`,
  );
  return [
    { group: Part.added(draft, `azurerm_network_security_group.${label}`), isOwn: isAlone || isLookedUp },
  ];
}

/** An argument of each of a group's rules. */
const inRules = (argument: string): string[] => [
  `${PATHS.network_security_group.inline}.${argument}`,
  `${PATHS.network_security_group.rules} ${argument}`,
];

const textsInRules = ({ items }: Part, argument: string): (string | undefined)[] =>
  items.flatMap((item) => read(item, inRules(argument))).map(({ value }) => textOf(value));

/** A second rule of the same name would take the first one's place. */
function freeRuleName({ draft, label, port }: Opening, group: Part): string {
  const taken = draft.once(`rule names ${group.address}`, () => new Set(textsInRules(group, "name")));
  const wanted = `${draft.render(slug, label).slice(0, 68)}-${port}`;
  let ruleName = wanted;
  for (let number = 2; taken.has(ruleName); number++) ruleName = `${wanted}-${number}`;
  taken.add(ruleName);
  return quote(ruleName);
}

const prefixesOf = (subnets: Part): string =>
  subnets.isSingle ? subnets.first("address_prefixes") : `flatten(${subnets.all("address_prefixes")})`;

function addRule(opening: Opening, source: string, needs = (_: Part): boolean => true): void {
  const { draft, to, port } = opening;
  placeWithin(draft, to.item);
  for (const { group, isOwn } of draft.once(`groups ${to.item.address}`, () => groupsOf(draft, to))) {
    if (!needs(group)) continue;
    const destination = isOwn
      ? 'destination_address_prefix = "*"'
      : isMachine(to)
        ? `destination_application_security_group_ids = ${applicationGroupOf(draft, to)}`
        : `destination_address_prefixes = ${prefixesOf(subnetOf(draft, to))}`;
    const settings = hcl`
      priority          = ${freeNumber(draft, group, inRules("priority"), 100)}
      direction         = "Inbound"
      access            = "Allow"
      protocol          = "Tcp"
      ${source}
      source_port_range = "*"
      ${destination}
      destination_port_range = "${port}"`;
    const ruleName = freeRuleName(opening, group);
    // The provider drops the separate rules of a group that has inline ones.
    const isInline = group.has("security_rule");
    if (group.isLocal && group.code("security_rule") === "[]") group.unset("security_rule");
    if (isInline) group.nest(hcl`security_rule {\nname = ${ruleName}\n${settings}\n}`);
    else
      add(
        opening,
        hcl`
          resource "azurerm_network_security_rule" "this" {
            name                        = ${ruleName}
            resource_group_name         = ${group.get("resource_group_name")}
            network_security_group_name = ${group.get("name")}
            ${settings}
          }`,
      );
  }
}

/** The app's plan, if it is a free, shared or consumption one, whose apps can't join a network. */
export function planWithoutNetwork({ item }: End): string | undefined {
  return /^([FDY]1|SHARED|FREE)$/i.exec(textAt(item, "service_plan_id sku_name") ?? "")?.[0];
}

/** An app is outside any network until it needs something that only a network may reach. */
export function joinSubnet(draft: Draft, app: End): Part {
  const plan = planWithoutNetwork(app);
  if (plan)
    throw new CannotWrite(`${app.part.address} is on the plan ${plan}, whose apps can't join a network.`);
  const delegate = app.item.block.type.endsWith("flex_consumption")
    ? "Microsoft.App/environments"
    : "Microsoft.Web/serverFarms";
  const own = made("azurerm_subnet", app.label, ownSubnet({ delegate }))(draft);
  app.part.set("virtual_network_subnet_id", `${own}.id`);
  return Part.added(draft, own);
}

export function allowTraffic(pair: Pair): void {
  const { draft, from, to } = pair;
  requireSameNetwork(pair);
  placeWithin(draft, to.item);
  if (isMachine(from))
    return addRule(pair, `source_application_security_group_ids = ${applicationGroupOf(draft, from)}`);
  if (read(from.item, from.item.service?.subnets).length > 0)
    return addRule(pair, `source_address_prefixes = ${prefixesOf(subnetOf(draft, from))}`);
  if (!from.item.type.startsWith("linux_"))
    throw new CannotWrite(`${from.part.address} is in no subnet. Put it in one first.`);
  addRule(pair, `source_address_prefixes = ${joinSubnet(draft, from).first("address_prefixes")}`);
}

const POOL_OF_INTERFACE = "network_interface_backend_address_pool_association";
const MEMBERS = [
  `<${SCALE_SET}:${SET_ADDRESS}.load_balancer_backend_address_pool_ids`,
  ...SINGLE_MACHINES.map(
    (type) =>
      `<${POOL_OF_INTERFACE}:backend_address_pool_id network_interface_id <${type}:network_interface_ids`,
  ),
];
const RULES = "<lb_rule:loadbalancer_id";

function joinPool(pair: Pair, poolId: string, setArgument: string, association: string): void {
  const { draft, to } = pair;
  if (to.item.type === SCALE_SET) return to.part.append(`${SET_ADDRESS}.${setArgument}`, poolId);
  const nic = interfaceOf(draft, to);
  add(
    pair,
    hcl`
      resource "azurerm_${association}" "this" {
        network_interface_id    = ${nic.get("id")}
        ip_configuration_name   = ${quote((nic.items[0] && textAt(nic.items[0], "ip_configuration.name")) ?? "primary")}
        backend_address_pool_id = ${poolId}
      }`,
  );
}

const frontendOf = ({ part, item }: End): string =>
  (part.isLocal && part.code("frontend_ip_configuration.name")) ||
  quote(textAt(item, "frontend_ip_configuration.name") ?? "");

/** Such a balancer passes packets on as they are, so a machine sees the client's address. */
const clientsOf = (isPublic: boolean): string =>
  `source_address_prefix = "${isPublic ? "Internet" : "VirtualNetwork"}"`;

/** Health probes count as part of the network, which a rule of ours may deny. */
function allowClients(opening: Opening, isPublic: boolean): void {
  addRule(opening, clientsOf(isPublic));
  if (isPublic)
    addRule(
      { ...opening, label: `${opening.label}_probe` },
      'source_address_prefix = "AzureLoadBalancer"',
      (group) => textsInRules(group, "access").includes("Deny"),
    );
}

export function sendFromBalancer(pair: Pair): void {
  const { draft, from, port } = pair;
  requireSameNetwork(pair);
  const [empty] = follow(from.item, RULES)
    .filter(({ item }) => textAt(item, "backend_port") === String(port))
    .flatMap(({ item }) => follow(item, "backend_address_pool_ids"))
    .filter(({ item }) => follow(item, MEMBERS).length === 0);
  const frontPort = (): number => freeNumber(draft, from.part, [`${RULES} frontend_port`], port, 1);
  const poolId = empty
    ? partFor(draft, empty.item).get("id")
    : `azurerm_lb_backend_address_pool.${add(pair, pool(from.part.get("id"), frontendOf(from), frontPort(), port))}.id`;
  joinPool(pair, poolId, "load_balancer_backend_address_pool_ids", POOL_OF_INTERFACE);
  allowClients(pair, !!publicAddressOf(from.item));
}

export function sendFromGateway(pair: Pair): void {
  const { draft, from } = pair;
  requireSameNetwork(pair);
  const pools = from.part.first("backend_address_pool");
  const poolId =
    read(from.item, "backend_address_pool").length === 1
      ? `one(${pools}).id`
      : `one([for pool in ${pools} : pool.id if pool.name == ${quote(textAt(from.item, "backend_address_pool.name") ?? "")}])`;
  joinPool(
    pair,
    poolId,
    "application_gateway_backend_address_pool_ids",
    "network_interface_application_gateway_backend_address_pool_association",
  );
  const { flows } = draft.site.architecture;
  if (
    read(from.item, "backend_address_pool").length > 1 ||
    flows.some((flow) => flow.from === from.item.configAddress)
  )
    draft.note("It joins the gateway's first pool, and shares the requests with whatever else is in that.");
  const port = Number(textAt(from.item, "backend_http_settings.port") ?? 80);
  addRule({ ...pair, port }, `source_address_prefixes = ${subnetOf(draft, from).first("address_prefixes")}`);
}

export function openBalancer(opening: Opening): void {
  const { draft, to } = opening;
  placeWithin(draft, to.item);
  if (!publicAddressOf(to.item)) {
    for (const argument of ["subnet_id", "private_ip_address", "private_ip_address_allocation"])
      to.part.unset(`frontend_ip_configuration.${argument}`);
    to.part.set(
      "frontend_ip_configuration.public_ip_address_id",
      hcl`${made("azurerm_public_ip", to.label, publicAddress())}.id`,
    );
  }
  const rules = follow(to.item, RULES).map(({ item }) => item);
  if (rules.length === 0) draft.add(to.label, pool(to.part.get("id"), frontendOf(to), 443, 443));
  for (const rule of rules) {
    for (const part of partsAt(
      draft,
      partFor(draft, rule),
      MEMBERS.map((path) => `backend_address_pool_ids ${path}`),
    )) {
      const [item] = part.items;
      if (item)
        allowClients(
          {
            ...opening,
            to: { part, item, label: labelOf(item) },
            port: Number(textAt(rule, "backend_port") ?? 443),
          },
          true,
        );
    }
  }
}

export function closeBalancer({ draft, to }: Opening): void {
  // An internal balancer must be in the network of its machines.
  const [member] = follow(
    to.item,
    MEMBERS.map((path) => `${RULES} backend_address_pool_ids ${path}`),
  );
  placeWithin(draft, member?.item ?? to.item);
  to.part.unset("frontend_ip_configuration.public_ip_address_id");
  to.part.set("frontend_ip_configuration.subnet_id", subnet);
}

export function openMachine(opening: Opening): void {
  const { draft, to } = opening;
  placeWithin(draft, to.item);
  const nic = interfaceOf(draft, to);
  if (!publicAddressOf(to.item)) {
    if (!nic.isSingle)
      throw new CannotWrite(
        "Each machine would need an address of its own. Put a load balancer in front of them.",
      );
    nic.set(
      "ip_configuration.public_ip_address_id",
      hcl`${made("azurerm_public_ip", to.label, publicAddress())}.id`,
    );
  }
  addRule(opening, clientsOf(true));
}

export function closeMachine({ draft, to }: Opening): void {
  interfaceOf(draft, to).unset("ip_configuration.public_ip_address_id");
}
