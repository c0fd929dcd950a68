import type { Path } from "../hcl/ast";
import { argumentName } from "../hcl/path";
import { formatCidr, parseCidr } from "../schema/ip";
import { memoize, pushTo } from "../terraform/cache";
import { knownList, knownValue } from "../terraform/eval/preview";
import { effectiveReferences } from "../terraform/overrides";
import type { Block, Module, ModuleInProject, Reference } from "../terraform/types";
import { containerOf, isContainmentArgument } from "./container-table";
import { cidrsOf } from "./known-ranges";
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

/** Settings of one block that the cloud would reject together. */
export interface NetworkConflict {
  readonly kind: "other-network" | "address-outside";
  readonly block: Block;
  readonly path: Path;
  readonly detail: string;
}

/** A reference that is a whole value. Behind a condition or a local, the target could be another. */
interface DirectReference extends Pick<Reference, "path"> {
  readonly target: Block;
  /** It puts the block in the target, which is a network or a subnet. */
  readonly contains: boolean;
}

function directReferences(module: Module, block: Block): DirectReference[] {
  const references = module.overrides.has(block.address)
    ? effectiveReferences(module, block).map(({ reference }) => reference)
    : block.references;
  const found: DirectReference[] = [];
  for (const { address, path, whole } of references) {
    const target = whole ? module.byAddress.get(address) : undefined;
    const [container, name] = [containerOf(target), argumentName(path)];
    const contains = !!container && container.level !== "group" && isContainmentArgument(container, name);
    if (target && (contains || SAME_NETWORK_ARGUMENTS.has(name))) found.push({ target, path, contains });
  }
  return found;
}

/** A data source may look up the very network that a resource makes, so only resources tell networks apart. */
function isNetwork(block: Block): boolean {
  return block.kind === "resource" && containerOf(block)?.level === "network";
}

/** The network that a block is, or is in. Many blocks ask about the same subnet, so the answer is cached. */
const networksIn = memoize((module: Module) =>
  memoize((block: Block) =>
    [block, ...directReferences(module, block).map(({ target }) => target)].find(isNetwork),
  ),
);

/** The nested block that an argument is in. Each of a machine's interfaces may be in a network of its own. */
function bodyPathOf(path: Path): Path {
  return path.slice(
    0,
    path.findLastIndex((step) => typeof step === "string"),
  );
}

/** AWS can associate a security group with further VPCs. */
function isShared(module: Module, { address }: Block): boolean {
  return module.blocks.some(
    ({ type, references }) =>
      type === "aws_vpc_security_group_vpc_association" &&
      references.some((reference) => reference.address === address),
  );
}

function inOtherNetworks(
  module: Module,
  block: Block,
  references: readonly DirectReference[],
): NetworkConflict[] {
  const subnet = references.find(
    ({ contains, target }) => contains && containerOf(target)?.level === "subnet",
  )?.target;
  const own = subnet && networksIn(module)(subnet);
  if (!subnet || !own) return [];
  return references.flatMap(({ target, path }): NetworkConflict[] => {
    const other = networksIn(module)(target);
    if (!other || other === own || isShared(module, target)) return [];
    const used = target === other ? other.address : `${target.address}, which is in ${other.address}`;
    return [
      {
        kind: "other-network",
        block,
        path,
        detail: `${block.address} uses ${used}, but its subnet ${subnet.address} is in ${own.address}.`,
      },
    ];
  });
}

/** A cheap first test, as few blocks have a fixed address and this runs after every edit. */
const addressArgumentsIn = memoize((block: Block) =>
  ADDRESS_ARGUMENTS.filter((name) => block.segment.text.includes(name)),
);

function addressesOutside(
  scope: ModuleInProject,
  block: Block,
  references: readonly DirectReference[],
): NetworkConflict[] {
  const [subnet, another] = references.filter(
    ({ contains, target }) => contains && containerOf(target)?.level === "subnet",
  );
  if (!subnet || another) return [];
  const { module, project } = scope;
  return addressArgumentsIn(block).flatMap((name): NetworkConflict[] => {
    const path = [...bodyPathOf(subnet.path), name];
    const addresses = (
      knownList(module, block, path, project) ?? [knownValue(module, block, path, project)]
    ).filter((value) => typeof value === "string");
    const ranges = addresses.length > 0 ? cidrsOf(scope, subnet.target) : [];
    const outside = addresses.find((address) => {
      const cidr = parseCidr(`${address}/32`);
      return cidr?.bits === 32 && liesOutside(cidr, ranges);
    });
    if (outside === undefined) return [];
    const detail = `The ${name} of ${block.address}, ${outside}, is not within ${ranges.map(formatCidr).join(" or ")}, the range of ${subnet.target.address}.`;
    return [{ kind: "address-outside", block, path, detail }];
  });
}

/** Where a resource's subnet doesn't go with its security groups, its other subnets or its fixed address. */
export function networkConflictsOf(scope: ModuleInProject, block: Block): NetworkConflict[] {
  if (block.kind !== "resource" || block.damaged || scope.module.byAddress.get(block.address) !== block)
    return [];
  const byBody = new Map<string, DirectReference[]>();
  for (const reference of directReferences(scope.module, block))
    pushTo(byBody, bodyPathOf(reference.path).join(), reference);
  return [...byBody.values()].flatMap((references) => [
    ...inOtherNetworks(scope.module, block, references),
    ...addressesOutside(scope, block, references),
  ]);
}
