/** Decides which items show, and folds each of the others into one that does. */
import { groupBy } from "./model/group-by";
import type { Item } from "./model/items";
import { follow } from "./model/paths";
import { isUtility, ownerOf, roleOf } from "./model/services";

const ATTACHING = /^(roles?|security_group_id|network_security_group_name)$/;

/** For each item, the node or box that lists it. One that is missing is listed with its account. */
export function foldParts(all: readonly Item[], flowEnds: ReadonlySet<Item>): Map<Item, Item> {
  const holders = new Map<Item, Item>();
  const isFree = (item: Item): boolean => !holders.has(item) && roleOf(item) !== "grouping";
  const isBox = (item: Item): boolean => roleOf(item) === "network" || roleOf(item) === "subnet";
  const claim = (item: Item, holder: Item): void => {
    if (isFree(item)) holders.set(item, holder);
  };
  /** Takes in, nearest first, what these items refer to and what refers to them. */
  const spread = (start: readonly Item[]): void => {
    const queue = [...start];
    for (const item of queue) {
      const holder = holders.get(item);
      // Whatever shares a lookup or a random name need have nothing else in common.
      const isHub = holder !== item && (item.block.kind === "data" || isUtility(item));
      const referrers = isHub ? [] : [...item.referrers.values()].flat().map(({ from }) => from);
      for (const next of [...item.links.map(({ to }) => to), ...referrers]) {
        if (!holder || !isFree(next)) continue;
        holders.set(next, holder);
        queue.push(next);
      }
    }
  };

  const nodes = all.filter(
    (item) =>
      flowEnds.has(item) ||
      roleOf(item) === "other" ||
      (roleOf(item) === "service" && item.block.kind !== "data"),
  );
  for (const item of [...nodes, ...all.filter(isBox)]) holders.set(item, item);
  for (const item of all) {
    const owner = ownerOf(item);
    if (owner && holders.get(owner) === owner) claim(item, owner);
  }
  for (const node of nodes) {
    const { definitions = [], groups = [], identities = [], subnets = [] } = node.service ?? {};
    for (const { item, causes } of follow(node, [...definitions, ...groups, ...identities, ...subnets]))
      for (const part of [...causes, item]) claim(part, node);
  }
  // A role's policies and a group's rules go with it, not with the other end that they name.
  const claimAttached = (part: Item, holder: Item): void => {
    const attached = [
      ...[...part.referrers.values()]
        .flat()
        .flatMap(({ from, argument }) => (ATTACHING.test(argument) ? from : [])),
      ...part.links.flatMap(({ to }) => (to.type.startsWith("iam_policy") ? to : [])),
    ];
    for (const item of attached.filter(isFree)) {
      claim(item, holder);
      claimAttached(item, holder);
    }
  };
  for (const [part, holder] of holders) if (part !== holder) claimAttached(part, holder);
  const heldBy = (box: boolean): Item[] =>
    [...holders].flatMap(([item, holder]) => (isBox(holder) === box ? [item] : []));
  spread(heldBy(false));
  spread(heldBy(true));

  // What nothing uses shows by itself. Short type names come first, as a role does before its policies.
  const unused = all.filter(
    (item) =>
      isFree(item) &&
      item.block.kind === "resource" &&
      !isUtility(item) &&
      !(nodes.length > 0 && item.cloud?.minor?.some((start) => item.type.startsWith(start))),
  );
  for (const instances of groupBy(
    unused.toSorted(
      (a, b) => a.type.split("_").length - b.type.split("_").length || b.referrers.size - a.referrers.size,
    ),
    ({ type }) => type,
  ).values()) {
    const free = instances.filter(isFree);
    for (const item of free) holders.set(item, item);
    spread(free);
  }
  return holders;
}
