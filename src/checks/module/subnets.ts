import { isContainmentArgument, containerOf } from "../../cloud/container-table";
import { cidrsOf } from "../../cloud/known-ranges";
import { liesOutside } from "../../cloud/ranges";
import { isRepeated } from "../../edit/suggest/reference-code";
import { argumentName, attributeOf, valueAt } from "../../hcl/path";
import { type Cidr, cidrsOverlap, formatCidr, lastAddress } from "../../schema/ip";
import { pushTo } from "../../terraform/cache";
import { instanceCount } from "../../terraform/eval/preview";
import { headerSpan } from "../../terraform/locate";
import type { Block, ModuleInProject } from "../../terraform/types";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf, type Finding } from "../diagnostics/finding";

interface SubnetWarning extends Pick<Finding, "code" | "summary" | "detail" | "path"> {
  readonly block: Block;
}

interface SubnetRange extends Pick<SubnetWarning, "block" | "path"> {
  readonly cidr: Cidr;
}

/** The network that a subnet refers to directly. Behind a condition or a local, it could be another. */
function networkOf(scope: ModuleInProject, subnet: Block): Block | undefined {
  for (const { address, path, whole } of subnet.references) {
    const network = scope.module.byAddress.get(address);
    const container = containerOf(network);
    if (whole && container?.level === "network" && isContainmentArgument(container, argumentName(path)))
      return network;
  }
  return undefined;
}

function outsideWarnings(
  scope: ModuleInProject,
  network: Block,
  ranges: readonly SubnetRange[],
): SubnetWarning[] {
  const own = cidrsOf(scope, network);
  const outside = ranges.filter(({ cidr }) => liesOutside(cidr, own));
  // A VPC can be given more ranges by a resource of their own.
  const extendsIt = ({ type, references }: Block): boolean =>
    type.endsWith("_cidr_block_association") && references.some(({ address }) => address === network.address);
  if (outside.length === 0 || scope.module.blocks.some(extendsIt)) return [];
  return outside.map(({ block, path, cidr }) => ({
    block,
    path,
    code: "subnet/outside-network",
    summary: "Subnet is outside its network",
    detail: `${formatCidr(cidr)} is not within ${own.map(formatCidr).join(" or ")}, the range of ${network.address}.`,
  }));
}

function overlapWarning({ block, path, cidr }: SubnetRange, other: SubnetRange): SubnetWarning {
  const detail = `${formatCidr(cidr)} overlaps ${formatCidr(other.cidr)}, the range of ${other.block.address}.`;
  return { block, path, code: "subnet/overlap", summary: "Subnet overlaps another", detail };
}

function overlapWarnings(ranges: readonly SubnetRange[]): SubnetWarning[] {
  const warnings = new Map<SubnetRange, SubnetWarning>();
  let furthest: SubnetRange | undefined;
  for (const range of ranges.toSorted((a, b) => Number(a.cidr.base - b.cidr.base))) {
    if (furthest && cidrsOverlap(furthest.cidr, range.cidr)) {
      warnings.set(range, overlapWarning(range, furthest));
      if (!warnings.has(furthest)) warnings.set(furthest, overlapWarning(furthest, range));
    }
    if (!furthest || lastAddress(range.cidr) > lastAddress(furthest.cidr)) furthest = range;
  }
  return [...warnings.values()];
}

/** Two subnets that are switched on by conditions may never exist together. */
function surelyExists(scope: ModuleInProject, block: Block): boolean {
  return !isRepeated(block) || (instanceCount(scope.module, block, scope.project) ?? 0) > 0;
}

/** A subnet with many instances would otherwise say the same many times. */
function firstOfEachBlock(warnings: readonly SubnetWarning[]): SubnetWarning[] {
  const first = new Map<Block, SubnetWarning>();
  for (const warning of warnings) if (!first.has(warning.block)) first.set(warning.block, warning);
  return [...first.values()];
}

/** Subnets that lie outside their network, or overlap a sibling. The cloud would reject them on apply. */
export function subnetWarnings(scope: ModuleInProject): SubnetWarning[] {
  const byNetwork = new Map<Block, SubnetRange[]>();
  for (const block of scope.module.blocks) {
    const { level, range } = containerOf(block) ?? {};
    if (block.kind !== "resource" || block.damaged || level !== "subnet" || !range) continue;
    const network = networkOf(scope, block);
    if (!network || !surelyExists(scope, block)) continue;
    // Subnets of a repeated network may be in different instances of it.
    if (
      attributeOf(network.body, "for_each") ||
      (instanceCount(scope.module, network, scope.project) ?? 1) > 1
    )
      continue;
    for (const cidr of cidrsOf(scope, block)) pushTo(byNetwork, network, { block, path: [range.name], cidr });
  }
  return [...byNetwork].flatMap(([network, ranges]) =>
    [outsideWarnings(scope, network, ranges), overlapWarnings(ranges)].flatMap(firstOfEachBlock),
  );
}

export const checkSubnets: ModuleCheck = ({ project, module, called }) =>
  (called ? [] : subnetWarnings({ project, module })).map(({ block, ...warning }) => {
    const span = valueAt(block.body, warning.path) ?? headerSpan(block);
    return diagnosticOf(module, block, { ...warning, stage: "warning", span });
  });
