/** Stacks like instances, and makes a node of each stack. */
import { memoize, pushTo } from "../../terraform/cache";
import { iconOf } from "../icon";
import { groupBy } from "./model/group-by";
import { entryOf, type Item } from "./model/items";
import { portsText } from "./model/ports";
import { factsOf, type ItemFlow, networkOf, networkOfSubnets, roleOf, subnetsOf } from "./model/services";
import type { ArchitectureNode } from "./model/types";
import { blockNameOf, cloudOf, nameOf, type Places } from "./places";

/** A type that no table has is taken to be in the subnets that it names. */
function subnetsAround(item: Item): Item[] {
  if (item.service) return subnetsOf(item).map((subnet) => subnet.item);
  return item.links
    .filter(({ to, argument }) => roleOf(to) === "subnet" && /subnet/.test(argument))
    .map(({ to }) => to);
}

/** Or in the network of the subnets that it looks up. */
function networkAround({ links }: Item): Item | undefined {
  return links
    .filter(({ to, argument }) => to.block.kind === "data" && /subnet/.test(argument))
    .map(({ to }) => networkOfSubnets(to))
    .find((network) => network);
}

function placeOf(item: Item, places: Places): string | undefined {
  const [subnet] = subnetsAround(item);
  const network = subnet || item.service ? networkOf(subnet ?? item) : networkAround(item);
  return network ? places.boxOf(network).id : cloudOf(item) && places.regionOf(item).id;
}

/** For each item, numbers that stand for the sorts of flow that it has. */
function flowSignatures(flows: readonly ItemFlow[]): Map<Item, Set<number>> {
  const numbers = new Map<string, number>();
  const numberOf = (text: string): number => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
  const blocksOf = memoize((items: readonly Item[]) =>
    numberOf([...new Set(items.map((item) => item.configAddress))].join()),
  );
  const byList = new Map<readonly Item[], number[]>();
  for (const { from, to, kind, level, ports, blocked } of flows) {
    const ends = [from, to].map((end) => (typeof end === "string" || "accountOf" in end ? undefined : end));
    const sort = [
      kind,
      level,
      portsText(ports ?? []),
      blocked,
      ...ends.map((end) => end && blocksOf(end)),
    ].join();
    ends.forEach((end, side) => end && pushTo(byList, end, numberOf(`${side}${sort}`)));
  }
  const signatures = new Map<Item, Set<number>>();
  for (const [items, sorts] of byList) {
    const distinct = new Set(sorts);
    for (const item of items) {
      const own = signatures.get(item) ?? new Set();
      for (const sort of distinct) own.add(sort);
      signatures.set(item, own);
    }
  }
  return signatures;
}

interface Stack {
  readonly id: string;
  readonly items: readonly [Item, ...Item[]];
}

/** Instances of one block stack if they have the same facts, network or region, and sorts of flow. */
export function stacksOf(shown: readonly Item[], flows: readonly ItemFlow[], places: Places): Stack[] {
  const signatures = flowSignatures(flows);
  const keyOf = (item: Item): string =>
    JSON.stringify([
      factsOf(item),
      placeOf(item, places),
      [...(signatures.get(item) ?? [])].sort((a, b) => a - b),
    ]);
  return [...groupBy(shown, (item) => item.configAddress)].flatMap(([address, instances]) => {
    const stacks = [...groupBy(instances, keyOf).values()];
    return stacks.flatMap(([first, ...rest]): Stack[] =>
      first ? [{ id: stacks.length === 1 ? address : first.address, items: [first, ...rest] }] : [],
    );
  });
}

export function nodeOf({ id, items }: Stack, parts: readonly string[], places: Places): ArchitectureNode {
  const [first] = items;
  const { block, service } = first;
  const subnets = [...new Set(items.flatMap(subnetsAround))].map((subnet) => places.boxOf(subnet));
  const zones = new Set(subnets.flatMap(({ zone }) => zone ?? [])).size;
  const isModule = block.kind === "module";
  const isInstalled = !isModule || "dir" in first.module.context.calleeOf(first.module.dir, block.address);
  const facts = [
    ...(block.kind === "data" ? ["existing"] : []),
    ...(first.instance ? factsOf(first) : [isInstalled ? "instances not listed" : "not installed"]),
    ...(zones > 1 ? [`${zones} zones`] : []),
  ];
  const name = nameOf(first);
  return {
    id,
    kind: isModule ? "module" : service ? "service" : "other",
    name: items.every((item) => nameOf(item) === name) ? name : blockNameOf(first),
    title: service?.title ?? (isModule ? "Module" : (entryOf(first.cloud?.titles, first.type) ?? block.type)),
    facts: facts.join(" · "),
    icon: iconOf(block.kind, block.type),
    parent: subnets.length === 1 ? subnets[0]?.id : placeOf(first, places),
    count: items.some(({ placeholder }) => placeholder) ? undefined : items.length,
    subnets: subnets.map((subnet) => subnet.id),
    instances: items.map(({ address }) => address),
    parts,
  };
}
