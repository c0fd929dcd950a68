import type { Path } from "../hcl/ast";
import { formatCidr, parseCidr } from "../schema/ip";
import { instanceNamedBy } from "../terraform/preview/read";
import { referencedBy } from "../terraform/preview/tracing";
import type { ResourceInstance } from "../terraform/preview/types";
import { isMapping, isSequence, type Mapping, type Value } from "../terraform/values/value";
import { containerOf, isContainmentArgument } from "./container-table";
import { elementsOf, networkOf, rangesOf } from "./networks";
import { liesOutside } from "./ranges";

/** Arguments that name something which must be in the same network as the block's subnet. */
const SAME_NETWORK_ARGUMENTS = new Set([
  "vpc_security_group_ids",
  "security_group_ids",
  "security_groups",
  "route_table_id",
]);

/** Arguments that hold addresses within the subnet that is named beside them. */
const ADDRESS_ARGUMENTS = [
  "private_ip",
  "private_ips",
  "secondary_private_ips",
  "private_ipv4_address",
  "network_ip",
  "private_ip_address",
];

/** It associates a security group with a further VPC. */
export const SHARED_GROUP_TYPE = "aws_vpc_security_group_vpc_association";

/** Settings of one instance that the cloud would reject together. */
export interface NetworkConflict {
  readonly kind: "other-network" | "address-outside";
  readonly instance: ResourceInstance;
  readonly path: Path;
  readonly value: Value;
  readonly detail: string;
}

/** An instance's own arguments, or a nested block. Each of a machine's interfaces may be in a network of its own. */
interface Body {
  readonly instance: ResourceInstance;
  readonly values: Mapping;
  readonly path: Path;
}

/** An argument, or an item of one, that names another instance. */
interface Link {
  readonly target: ResourceInstance;
  readonly path: Path;
  readonly value: Value;
  readonly isSubnet: boolean;
}

function bodiesIn(body: Body): Body[] {
  const nested = [...body.values.entries].flatMap(([name, value]) =>
    (value.kind === "tuple" ? value.items : []).flatMap((values, position) =>
      isMapping(values) ? bodiesIn({ ...body, values, path: [...body.path, name, position] }) : [],
    ),
  );
  return [body, ...nested];
}

function linksIn({ instance, values, path }: Body): Link[] {
  return [...values.entries].flatMap(([name, given]) =>
    elementsOf(given).flatMap((value, position): Link[] => {
      const target = value.marks && instanceNamedBy(instance.module, value);
      const container = containerOf(target?.block);
      const contains = !!container && container.level !== "group" && isContainmentArgument(container, name);
      if (!target || target.placeholder || !(contains || SAME_NETWORK_ARGUMENTS.has(name))) return [];
      // A set has an order of its own, which is not that of the text.
      const item = isSequence(given) && given.kind !== "set" ? [position] : [];
      return [
        { target, value, path: [...path, name, ...item], isSubnet: contains && container.level === "subnet" },
      ];
    }),
  );
}

function inOtherNetworks(
  { instance }: Body,
  links: readonly Link[],
  shared: ReadonlySet<string>,
): NetworkConflict[] {
  const subnet = links.find(({ isSubnet }) => isSubnet)?.target;
  const own = subnet && networkOf(subnet);
  if (!subnet || !own) return [];
  return links.flatMap(({ target, path, value }): NetworkConflict[] => {
    const other = networkOf(target);
    if (!other || other === own || shared.has(target.address)) return [];
    const used = target === other ? other.address : `${target.address}, which is in ${other.address}`;
    const detail = `${instance.address} uses ${used}, but its subnet ${subnet.address} is in ${own.address}.`;
    return [{ kind: "other-network", instance, path, value, detail }];
  });
}

function addressesOutside({ instance, values, path }: Body, links: readonly Link[]): NetworkConflict[] {
  const [subnet, another] = links.filter(({ isSubnet }) => isSubnet);
  if (!subnet || another) return [];
  const ranges = rangesOf(subnet.target).flatMap(({ cidr, value }) =>
    value.marks?.assumed.length ? [] : [cidr],
  );
  return ADDRESS_ARGUMENTS.flatMap((name) => {
    const given = values.entries.get(name);
    return elementsOf(given?.marks?.sensitive ? undefined : given)
      .flatMap((value): NetworkConflict[] => {
        if (value.kind !== "string" || value.marks?.sensitive) return [];
        const cidr = parseCidr(`${value.value}/32`);
        if (cidr?.bits !== 32 || !liesOutside(cidr, ranges)) return [];
        const detail = `The ${name} of ${instance.address}, ${value.value}, is not within ${ranges.map(formatCidr).join(" or ")}, the range of ${subnet.target.address}.`;
        return [{ kind: "address-outside", instance, path: [...path, name], value, detail }];
      })
      .slice(0, 1);
  });
}

/** Where a resource's subnet doesn't go with its security groups, its other subnets or its fixed address. */
export function networkConflictsIn(instances: readonly ResourceInstance[]): NetworkConflict[] {
  const shared = new Set(
    instances
      .filter(({ block }) => block.type === SHARED_GROUP_TYPE)
      .flatMap(({ values }) => referencedBy(values).map(({ address }) => address)),
  );
  return instances
    .filter(({ block, values }) => block.kind === "resource" && referencedBy(values).length > 0)
    .flatMap((instance) => bodiesIn({ instance, values: instance.values, path: [] }))
    .flatMap((body) => {
      const links = linksIn(body);
      return [...inOtherNetworks(body, links, shared), ...addressesOutside(body, links)];
    });
}
