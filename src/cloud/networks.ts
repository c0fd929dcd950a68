/** Networks and subnets as the preview has them: their ranges, and which network an instance is in. */
import { type Cidr, parseCidr } from "../schema/ip";
import { memoize } from "../terraform/cache";
import { instanceNamedBy } from "../terraform/preview/read";
import type { ResourceInstance } from "../terraform/preview/types";
import { isSequence, type Value } from "../terraform/values/value";
import { containerOf, isContainmentArgument } from "./container-table";

/** The elements of a list, or else the value alone. */
export function elementsOf(value: Value | undefined): readonly Value[] {
  return !value ? [] : isSequence(value) ? value.items : [value];
}

export interface Range {
  readonly cidr: Cidr;
  readonly value: Value;
}

/** The address ranges of a network or a subnet, as far as they are known and not sensitive. */
export const rangesOf = memoize(({ block, values }: ResourceInstance): readonly Range[] => {
  const given = values.entries.get(containerOf(block)?.range?.name ?? "");
  return elementsOf(given?.marks?.sensitive ? undefined : given).flatMap((value) => {
    const cidr = value.kind === "string" && !value.marks?.sensitive ? parseCidr(value.value) : undefined;
    return cidr ? [{ cidr, value }] : [];
  });
});

/** A data source may look up the very network that a resource makes, so only resources tell networks apart. */
function isNetwork({ block }: ResourceInstance): boolean {
  return block.kind === "resource" && containerOf(block)?.level === "network";
}

/** The network that an instance is, or that one of its own arguments puts it in. */
export function networkOf(instance: ResourceInstance): ResourceInstance | undefined {
  if (isNetwork(instance)) return instance;
  for (const [name, value] of instance.values.entries) {
    const named = value.marks && instanceNamedBy(instance.module, value);
    const container = containerOf(named?.block);
    if (named && container && isNetwork(named) && isContainmentArgument(container, name)) return named;
  }
  return undefined;
}
