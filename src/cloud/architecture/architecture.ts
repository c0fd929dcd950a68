/** Works out the architecture from a preview. docs/architecture-view.md says what is modelled. */
import { memoize, pushTo } from "../../terraform/cache";
import type { Contents } from "../../terraform/preview/contents";
import { compareText } from "../../terraform/values/value";
import { CLOUDS, itemsIn } from "./clouds";
import { grantedAccess } from "./grants";
import { groupBy } from "./model/group-by";
import type { Item } from "./model/items";
import { follow } from "./model/paths";
import { normalize, type Ports, portsText, subtract } from "./model/ports";
import { endOf, isUnlistedPart, type ItemFlow, roleOf } from "./model/services";
import { ACCESS_LEVELS, type Architecture, type ArchitectureNode, type Flow, INTERNET } from "./model/types";
import { nodeOf, stacksOf } from "./nodes";
import { foldParts } from "./parts";
import { Places } from "./places";
import { flowOfSetting } from "./settings";
import { type HostOf, hostsOf, trafficAndEvents } from "./traffic";
import { writtenOrder } from "./written-order";

const INTERNET_NODE: ArchitectureNode = {
  id: INTERNET,
  kind: "internet",
  name: "Internet",
  title: "",
  facts: "",
  icon: undefined,
  parent: undefined,
  count: 1,
  subnets: [],
  instances: [],
  parts: [],
};

/** Copying one of these from another resource says nothing about the two. */
const INCIDENTAL = /^(tags|labels|name|description|location|region|zone|project|resource_group_name)(\.|$)/;

function referencesOf(
  item: Item,
  parts: readonly Item[],
  isShown: (item: Item) => boolean,
  hostOf: HostOf,
): ItemFlow[] {
  const holders = [item, ...parts, ...follow(item, item.service?.definitions).map((reached) => reached.item)];
  return holders
    .flatMap(({ links }) => links)
    .flatMap((link): ItemFlow[] => {
      const { from, to, argument, uncertain } = link;
      const end = isShown(to) ? to : endOf(to);
      if (!end || !isShown(end) || INCIDENTAL.test(argument)) return [];
      const doubt = uncertain || item.uncertain || end.uncertain;
      return [
        flowOfSetting(link, item, end, hostOf) ?? {
          kind: "reference",
          from: [item],
          to: [end],
          causes: [from],
          uncertain: doubt,
        },
      ];
    });
}

function trafficLabels(all: readonly ItemFlow[]): string[] {
  const portsIn = (flows: readonly ItemFlow[]): Ports => normalize(flows.flatMap(({ ports }) => ports ?? []));
  const sure = all.some(({ uncertain }) => !uncertain) ? all.filter(({ uncertain }) => !uncertain) : all;
  const listed = portsText(portsIn(sure.filter(({ restricted }) => restricted)));
  const possible = portsText(subtract(portsIn(all.filter(({ uncertain }) => uncertain)), portsIn(sure)));
  return [
    portsText(portsIn(sure.filter(({ restricted }) => !restricted))),
    listed && `${listed} from listed addresses`,
    possible && `maybe ${possible}`,
  ];
}

/** One flow for all of one kind between two nodes. */
function merge(id: string, from: string, to: string, all: readonly ItemFlow[]): Flow {
  const kind = all[0]?.kind ?? "reference";
  const ports = normalize(all.flatMap((flow) => flow.ports ?? []));
  const level = ACCESS_LEVELS.findLast((each) => all.some((flow) => flow.level === each));
  const words = [...new Set(all.flatMap(({ label }) => label ?? []))].sort(compareText);
  const texts = kind === "access" ? [level ?? "unknown role"] : trafficLabels(all);
  return {
    id,
    from,
    to,
    kind,
    label: [...words, ...texts].filter((text) => text).join("; "),
    ports,
    level,
    restricted: all.every(({ restricted }) => restricted),
    // A sure read doesn't make a possible write sure.
    uncertain: all.every((flow) => flow.uncertain || flow.level !== level),
    causes: [...new Set(all.flatMap(({ causes }) => causes.map(({ address }) => address)))].sort(compareText),
  };
}

function flowsBetween(all: readonly ItemFlow[], ids: ReadonlyMap<Item, string>, places: Places): Flow[] {
  const idsOf = memoize((items: readonly Item[]) => [
    ...new Set(items.flatMap((item) => ids.get(item) ?? [])),
  ]);
  const groups = new Map<string, { from: string; to: string; flows: ItemFlow[] }>();
  /** For each pair of nodes, the rank of the first flow between them. */
  const joined = new Map<string, number>();
  const rankOf = ({ kind, fallback }: ItemFlow): number => (kind === "reference" ? 2 : fallback ? 1 : 0);
  // What settings show, and then references, are drawn only between nodes that nothing else joins.
  for (const flow of all.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const targets = "accountOf" in flow.to ? [places.accountOf(flow.to.accountOf).id] : idsOf(flow.to);
    for (const from of flow.from === "internet" ? [INTERNET] : idsOf(flow.from)) {
      for (const to of targets) {
        const pair = JSON.stringify([from, to].sort());
        if (!joined.has(pair)) joined.set(pair, rankOf(flow));
        if (from === to || flow.blocked || joined.get(pair) !== rankOf(flow)) continue;
        const id = `${flow.kind}:${from}->${to}`;
        const group = groups.get(id) ?? { from, to, flows: [] };
        groups.set(id, group);
        group.flows.push(flow);
      }
    }
  }
  return [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([id, { from, to, flows }]) => merge(id, from, to, flows));
}

function endsOf(flows: readonly ItemFlow[]): Set<Item> {
  const isEmpty = (end: ItemFlow["from" | "to"]): boolean => Array.isArray(end) && end.length === 0;
  const lists = new Set(
    flows.flatMap(({ from, to, blocked }) => (blocked || isEmpty(from) || isEmpty(to) ? [] : [from, to])),
  );
  return new Set([...lists].flatMap((end) => (typeof end === "string" || "accountOf" in end ? [] : end)));
}

export const architectureOf = memoize((contents: Contents): Architecture => {
  const items = itemsIn(contents);
  const hosts = CLOUDS.map((cloud) => ({ cloud, hostOf: hostsOf(items, cloud) }));
  const found = hosts.flatMap(({ cloud, hostOf }) => [
    ...trafficAndEvents(items, cloud, hostOf),
    ...grantedAccess(items, cloud.table),
    ...(cloud.flows?.(items, hostOf) ?? []),
  ]);
  const hostOf: HostOf = (item) => hosts.find(({ cloud }) => cloud.table === item.cloud)?.hostOf(item);
  const holders = foldParts(items.all, endsOf(found));
  const isBox = (item: Item): boolean => roleOf(item) === "network" || roleOf(item) === "subnet";
  const isShown = (item: Item): boolean => holders.get(item) === item && !isBox(item);
  const shown = items.all.filter(isShown);
  const unlisted = groupBy(
    items.all.filter((item) => !isShown(item) && isUnlistedPart(item)),
    (item) => holders.get(item),
  );
  const itemFlows = [
    ...found,
    ...shown.flatMap((item) => referencesOf(item, unlisted.get(item) ?? [], isShown, hostOf)),
  ];

  const places = new Places();
  const stacks = stacksOf(shown, itemFlows, places);
  const ids = new Map(stacks.flatMap(({ id, items: stacked }) => stacked.map((item) => [item, id] as const)));
  // A lookup or a random name of no cloud is not worth a box of its own.
  const inCloud = [...shown, ...items.all].find(({ cloud }) => cloud);
  const parts = new Map<string | undefined, string[]>();
  for (const item of items.all) {
    const holder = holders.get(item);
    const box = !holder
      ? places.accountOf(item.cloud ? item : (inCloud ?? item))
      : isBox(holder)
        ? places.boxOf(holder)
        : undefined;
    if (holder === item) continue;
    if (box) box.parts.push(item.address);
    else pushTo(parts, holder && ids.get(holder), item.address);
  }
  const flows = flowsBetween(itemFlows, ids, places);
  const ends = new Set(flows.flatMap(({ from, to }) => [from, to]));
  const order = writtenOrder(stacks.flatMap(({ id, items: [first] }) => (ends.has(id) ? [] : first)));
  const nodes = stacks.map((stack) => ({
    ...nodeOf(stack, parts.get(stack.id) ?? [], places),
    order: order.get(stack.items[0]),
  }));
  return {
    boxes: [...places.boxes.values()],
    nodes: flows.some(({ from }) => from === INTERNET) ? [INTERNET_NODE, ...nodes] : nodes,
    flows,
  };
});
