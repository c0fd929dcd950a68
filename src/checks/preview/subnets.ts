import { containerOf } from "../../cloud/container-table";
import { networkOf, type Range, rangesOf } from "../../cloud/networks";
import { liesOutside } from "../../cloud/ranges";
import { cidrsOverlap, formatCidr, lastAddress } from "../../schema/ip";
import { pushTo } from "../../terraform/cache";
import { referencedBy } from "../../terraform/preview/tracing";
import type { ResourceInstance } from "../../terraform/preview/types";
import { hasAssumed } from "../../terraform/values/marks";
import type { Finding } from "../diagnostics/finding";
import { type InstanceFinding, instanceWarning, type PreviewCheck } from "./instance-finding";

interface SubnetRange extends Range {
  readonly subnet: ResourceInstance;
}

function warning(
  { subnet, value }: SubnetRange,
  problem: Pick<Finding, "code" | "summary" | "detail">,
): InstanceFinding {
  return instanceWarning(subnet, { ...problem, value, path: [containerOf(subnet.block)?.range?.name ?? ""] });
}

function certainRanges(instance: ResourceInstance): readonly Range[] {
  return rangesOf(instance).filter(({ value }) => !hasAssumed(value));
}

function outsideWarnings(network: ResourceInstance, ranges: readonly SubnetRange[]): InstanceFinding[] {
  const own = certainRanges(network).map(({ cidr }) => cidr);
  const given = network.values.entries.get(containerOf(network.block)?.range?.name ?? "");
  // A range that isn't known could hold any subnet.
  if (given && "items" in given && given.items.length > own.length) return [];
  return ranges
    .filter(({ cidr }) => liesOutside(cidr, own))
    .map((range) =>
      warning(range, {
        code: "subnet/outside-network",
        summary: "Subnet is outside its network",
        detail: `${formatCidr(range.cidr)} is not within ${own.map(formatCidr).join(" or ")}, the range of ${network.address}.`,
      }),
    );
}

function overlapWarning(range: SubnetRange, other: SubnetRange): InstanceFinding {
  const detail = `${formatCidr(range.cidr)} overlaps ${formatCidr(other.cidr)}, the range of ${other.subnet.address}.`;
  return warning(range, { code: "subnet/overlap", summary: "Subnet overlaps another", detail });
}

function overlapWarnings(ranges: readonly SubnetRange[]): InstanceFinding[] {
  const warnings = new Map<SubnetRange, InstanceFinding>();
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

/** Subnets that lie outside their network, or overlap a sibling. The cloud would reject them on apply. */
export const checkSubnets: PreviewCheck = ({ instances, placeholders }) => {
  const byNetwork = new Map<ResourceInstance, SubnetRange[]>();
  for (const subnet of instances) {
    if (subnet.block.kind !== "resource" || containerOf(subnet.block)?.level !== "subnet") continue;
    const network = networkOf(subnet);
    if (!network || network.placeholder) continue;
    for (const range of certainRanges(subnet)) pushTo(byNetwork, network, { ...range, subnet });
  }
  // A VPC can be given more ranges by a resource of their own.
  const extended = new Set(
    [...instances, ...placeholders]
      .filter(({ block }) => block.type.endsWith("_cidr_block_association"))
      .flatMap(({ values }) => referencedBy(values).map(({ address }) => address)),
  );
  return [...byNetwork].flatMap(([network, ranges]) => [
    ...(extended.has(network.address) ? [] : outsideWarnings(network, ranges)),
    ...overlapWarnings(ranges),
  ]);
};
