/** The boxes: accounts, regions, networks and subnets. */
import { formatCidr } from "../../schema/ip";
import { providerArgument, providerOf, providerOfCall, regionOf } from "../../terraform/preview/providers";
import type { ProviderConfiguration } from "../../terraform/preview/types";
import { iconOf } from "../icon";
import { rangesOf } from "../networks";
import { routeToInternet } from "./aws/network";
import { AWS } from "./aws/table";
import { CLOUDS } from "./clouds";
import type { Item } from "./model/items";
import { read, textAt, textOf } from "./model/paths";
import { callSourceOf, networkOf, roleOf } from "./model/services";
import type { CloudTable } from "./model/table";
import type { Box } from "./model/types";

const STAND_INS =
  /\bdata\.(aws_caller_identity|google_project|google_client_config|azurerm_client_config|azurerm_subscription)\./;

/** The name that it has in the cloud if that is known, or else the one in the code. */
export function nameOf(item: Item): string {
  // A stand-in, such as the account 123456789012, would pass for the real thing in a name.
  const given = read(item, item.instance && [item.service?.name ?? "name", "tags.Name"])
    .filter(({ value }) => !value.marks?.assumed.some(({ name }) => STAND_INS.test(name)))
    .map(({ value }) => textOf(value))
    .find((text) => text);
  const key =
    item.instance && item.module.instancesOf(item.block.address).length > 1 ? item.instance.key : undefined;
  return given || blockNameOf(item) + (key === undefined ? "" : ` ${key}`);
}

/** Modules call their main resource `this`, and there the call's name says more. */
export function blockNameOf({ block, module }: Item): string {
  let { name } = block;
  for (let { call } = module; call && /^(this|main|default)$/.test(name); call = call.parent.call)
    name = call.address.slice("module.".length);
  return name;
}

/** For a module that is not installed, the cloud that its source names, or else the only one of what it is given. */
export function cloudOf(item: Item): CloudTable | undefined {
  if (item.block.kind !== "module") return item.cloud;
  const source = callSourceOf(item);
  const registry = /^(?:[\w.-]+\.\w+\/)?[\w-]+\/[\w-]+\/(\w+)(?:\/\/|$)/.exec(source)?.[1];
  const provider = registry ?? /terraform-(aws|google|azurerm)-/.exec(source)?.[1];
  const given = [...new Set(item.links.flatMap(({ to }) => to.cloud ?? []))];
  if (provider) return CLOUDS.find(({ table }) => table.prefix === `${provider}_`)?.table;
  return given.length === 1 ? given[0] : undefined;
}

function configurationOf(item: Item): ProviderConfiguration {
  const { module, block } = item;
  return block.kind === "module"
    ? providerOfCall(module, block.address, cloudOf(item)?.prefix.slice(0, -1) ?? "")
    : providerOf(module, block);
}

type OpenBox = Box & { readonly parts: string[] };

/** Makes each box when it is first asked for, and so after its parent. */
export class Places {
  readonly boxes = new Map<string, OpenBox>();

  private add(box: Pick<Box, "id" | "kind" | "name" | "title" | "parent"> & Partial<Box>): OpenBox {
    const found = this.boxes.get(box.id) ?? { facts: "", icon: undefined, instances: [], ...box, parts: [] };
    this.boxes.set(box.id, found);
    return found;
  }

  accountOf(item: Item): OpenBox {
    const cloud = cloudOf(item);
    const kind = "account";
    if (!cloud) return this.add({ id: "account:other", kind, name: "Other", title: "", parent: undefined });
    const { title, argument } = cloud.account;
    const provider = configurationOf(item);
    const name = argument && (textAt(item, argument) ?? textOf(providerArgument(provider, argument)));
    // An AWS provider names no account, but one that assumes a role or has a profile may well be in another.
    const switches = provider.block?.body.items.some((each) =>
      each.kind === "block" ? each.type === "assume_role" : each.name === "profile",
    );
    const alias = provider.block?.name;
    const key =
      name || (alias && (switches || (argument && providerArgument(provider, argument))) ? alias : "");
    const id = `account:${cloud.prefix.slice(0, -1)}${key && `:${key}`}`;
    return this.add({ id, kind, name: key || title, title, parent: undefined });
  }

  /** The account, for what is global or whose region is not known. */
  regionOf(item: Item): OpenBox {
    const account = this.accountOf(item);
    const isGlobal =
      item.service?.global ||
      (item.block.kind === "module" && /\b(iam|cloudfront|route53)\b/.test(callSourceOf(item))) ||
      item.block.type === "google_compute_network" ||
      item.block.type.includes("_global_");
    const zone = item.block.type.startsWith("google_")
      ? textAt(item, "zone")?.replace(/-[a-z]$/, "")
      : undefined;
    const given = item.instance
      ? regionOf(item.instance)
      : (read(item, ["region", "location"])[0]?.value ?? providerArgument(configurationOf(item), "region"));
    const region = isGlobal ? undefined : (zone ?? textOf(given));
    // Azure takes `West Europe` and `westeurope` alike.
    const name = region?.toLowerCase().replaceAll(" ", "");
    if (!name || name === "global") return account;
    return this.add({
      id: `${account.id}/region:${name}`,
      kind: "region",
      name,
      title: "Region",
      parent: account.id,
    });
  }

  /** The box that a network or a subnet is. */
  boxOf(item: Item): OpenBox {
    const known = this.boxes.get(item.address);
    if (known) return known;
    const isSubnet = roleOf(item) === "subnet";
    const network = isSubnet ? networkOf(item) : undefined;
    const zoneArgument = isSubnet ? item.cloud?.subnet.zone : undefined;
    const zone = zoneArgument && textAt(item, zoneArgument);
    // A Google network is global, and its subnets are each in a region.
    const region =
      isSubnet && item.instance && item.type === "compute_subnetwork"
        ? textOf(regionOf(item.instance))
        : undefined;
    const route = isSubnet && item.cloud === AWS ? routeToInternet(item) : "none";
    const isPublic = route === "none" || route?.uncertain ? undefined : !!route;
    const ranges = item.instance ? rangesOf(item.instance).map(({ cidr }) => formatCidr(cidr)) : [];
    return this.add({
      id: item.address,
      kind: isSubnet ? "subnet" : "network",
      name: nameOf(item),
      title: !isSubnet
        ? "Network"
        : isPublic === undefined
          ? "Subnet"
          : isPublic
            ? "Public subnet"
            : "Private subnet",
      facts: [...ranges, zone ?? region ?? []].flat().join(" · "),
      icon: iconOf(item.block.kind, item.block.type),
      parent: (network ? this.boxOf(network) : this.regionOf(item)).id,
      instances: [item.address],
      zone,
      public: isPublic,
    });
  }
}
