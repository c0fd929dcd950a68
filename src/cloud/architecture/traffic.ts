/** Flows from firewall rules, and those that the tables list, as far as firewalls let them through. */
import { cidrsOverlap } from "../../schema/ip";
import { memoize, pushTo } from "../../terraform/cache";
import {
  allowedPeers,
  type Cloud,
  type Host,
  isPublic,
  joined,
  listedParties,
  type Party,
  pass,
  type Passage,
  passBetween,
  rangeOf,
  type Rule,
} from "./model/firewall";
import { groupBy } from "./model/group-by";
import type { Item, Items } from "./model/items";
import { allOf, CERTAIN, evidenceOf, follow, holdAll, type Reached, read, textOf } from "./model/paths";
import { ALL_PORTS, type Ports, portsOf, subtract, UNKNOWN_PORTS } from "./model/ports";
import {
  clientsIn,
  endOf,
  isStoredValue,
  type ItemFlow,
  listeningPorts,
  networkOf,
  publicAddressOf,
  roleOf,
  subnetsOf,
} from "./model/services";
import type { FlowRule } from "./model/table";

export type HostOf = (item: Item) => Host | undefined;

const isCall = ({ block }: Item): boolean => block.kind === "module";

/** Instances of one block that firewalls can't tell apart, so that pairs of them need not be tried. */
interface Peers {
  readonly items: Item[];
  readonly first: Item;
  readonly host: Host;
  readonly ports: Ports | undefined;
}

export function fromInternet(item: Item, { exposure, internetFilter, ...rest }: Host): ItemFlow[] {
  const host = {
    ...rest,
    exposure,
    inbound: internetFilter ? [...rest.inbound, internetFilter] : rest.inbound,
  };
  if (!exposure || item.service?.closed) return [];
  const ports = listeningPorts(item);
  const open = pass(host.inbound, "internet", ports);
  const flow = (passage: Passage, restricted: boolean): ItemFlow => ({
    ...allOf(evidenceOf(item), exposure, passage),
    kind: "traffic",
    from: "internet",
    to: [item],
    ports: passage.ports,
    restricted,
  });
  const listed = listedParties(host).flatMap((party) => {
    const passage = pass(host.inbound, party, subtract(ports ?? ALL_PORTS, open?.ports ?? []));
    return passage ? [flow(passage, party !== "unknown")] : [];
  });
  return open ? [flow(open, false), ...listed] : listed;
}

function peersOf(services: readonly Item[], hostOf: HostOf): Peers[] {
  const all = new Map<string, Peers>();
  for (const item of services) {
    const host = hostOf(item);
    if (!host) continue;
    const ports = listeningPorts(item);
    const rules = [...host.inbound, ...host.outbound].map((filter) =>
      filter.map(({ causes }) => causes[0]?.address),
    );
    const subnets = subnetsOf(item).map((subnet) => subnet.item.address);
    const key = JSON.stringify([item.configAddress, host.network, host.groups, subnets, rules, ports]);
    const peers = all.get(key) ?? { items: [], first: item, host, ports };
    all.set(key, peers);
    peers.items.push(item);
  }
  return [...all.values()];
}

/** A rule that is open to everyone says nothing of who connects, so only groups and private ranges count. */
function betweenServices(all: readonly Peers[]): ItemFlow[] {
  const byGroup = new Map<string, Peers[]>();
  const byNetwork = new Map<string | undefined, Peers[]>();
  for (const peers of all.filter(({ first }) => first.service?.client || isCall(first))) {
    for (const group of [...peers.host.groups, ...(peers.host.places ?? [])]) pushTo(byGroup, group, peers);
    if (peers.host.network !== undefined) pushTo(byNetwork, peers.host.network, peers);
  }
  const byBlock = memoize((peers: readonly Peers[]) => groupBy(peers, ({ first }) => first.configAddress));
  return all.flatMap((target) => {
    const { host, first } = target;
    if (first.service?.closed) return [];
    // Instances of its own block are left out first, since there may be thousands of them.
    const others = (peers: readonly Peers[] | undefined): Peers[] =>
      [...byBlock(peers ?? [])].flatMap(([block, alike]) => (block === first.configAddress ? [] : alike));
    const neighbours = others(byNetwork.get(host.network));
    const named = allowedPeers(host).flatMap((peer) => {
      if (peer.kind === "group" || peer.kind === "place") return others(byGroup.get(peer.key));
      if (peer.kind !== "range" || isPublic(peer.cidr)) return [];
      return neighbours.filter((each) =>
        (each.host.likelyRanges ?? each.host.ranges).some((range) => cidrsOverlap(range, peer.cidr)),
      );
    });
    // Of a rule for everyone, which would let these in too, only the denials count here.
    const isAimed = (rule: Rule): boolean =>
      !rule.allow || rule.peers.some(({ kind }) => kind === "group" || kind === "place" || kind === "range");
    return [...new Set(host.openToNetwork ? [...named, ...neighbours] : named)].flatMap(
      (source): ItemFlow[] => {
        const aimed = host.inbound.flatMap(
          (filter) => pass([filter.filter(isAimed)], source.host, target.ports)?.ports ?? [],
        );
        const passage = passBetween(source.host, host, host.openToNetwork ? target.ports : aimed);
        if (!passage) return [];
        const uncertain =
          passage.uncertain || [first, source.first].some((item) => item.uncertain || isCall(item));
        const causes = passage.causes.length > 0 ? passage.causes : [source.first, first];
        return [
          { kind: "traffic", from: source.items, to: target.items, ports: passage.ports, causes, uncertain },
        ];
      },
    );
  });
}

function portsFor({ port }: FlowRule, way: readonly Item[]): Ports | undefined {
  if (typeof port !== "object") return port === undefined ? undefined : portsOf("tcp", [String(port)]);
  if (port.every((each) => typeof each === "number")) return portsOf("tcp", port.map(String));
  for (const path of port.map(String)) {
    for (const item of way) {
      // An argument such as `all_ports` is a switch.
      const readings = read(item, path).filter(({ value }) => textOf(value) !== "false");
      if (readings.length === 0) continue;
      const isUdp = read(item, "protocol").some(({ value }) => textOf(value)?.toLowerCase() === "udp");
      return portsOf(
        isUdp ? "udp" : "tcp",
        readings.map(({ value }) => textOf(value)?.replace(/^true$/, "*")),
      );
    }
  }
  return undefined;
}

/** Undefined if a firewall stops it. */
function forwarded(
  rule: FlowRule,
  from: Item,
  to: Item,
  ports: Ports | undefined,
  hostOf: HostOf,
): Passage | undefined {
  // Too little is known of a module for its rules to stop anything.
  const [sender, target] = [from, to].map((item) => (isCall(item) ? undefined : hostOf(item)));
  const unchecked = { ...CERTAIN, ports: ports ?? [] };
  if (!target || to.service?.closed || (!sender && !rule.seenAs)) return unchecked;
  const wanted = ports ?? UNKNOWN_PORTS;
  return joined(
    (rule.seenAs ?? (sender?.keepsClientAddress ? ["self", "client"] : ["self"])).flatMap((seen) => {
      if (seen === "self" || (seen === "client" && !publicAddressOf(from)))
        return [sender ? passBetween(sender, target, wanted) : pass(target.inbound, "any", wanted)];
      const parties: Party[] =
        seen === "client" ? ["internet", ...listedParties(target)] : [rangeOf(seen) ?? "any"];
      return parties.map((party) => pass(target.inbound, party, wanted));
    }),
  );
}

function listedFlows(item: Item, rule: FlowRule, hostOf: HostOf, items: Items): ItemFlow[] {
  const condition = holdAll(item, rule.when);
  if (!condition && rule.from === "internet") return [];
  const ends = (paths: readonly string[], isTarget: boolean): Reached[] =>
    follow(item, paths).flatMap((reached) => {
      const isSubnet = roleOf(reached.item) === "subnet";
      if (rule.networks && (isSubnet || roleOf(reached.item) === "network")) {
        const network = isSubnet ? networkOf(reached.item) : reached.item;
        return (clientsIn(items).get(network) ?? [])
          .filter((client) => !isSubnet || subnetsOf(client).some((subnet) => subnet.item === reached.item))
          .filter(({ service }) => !isTarget || !service?.closed)
          .map((client) => ({ ...allOf(reached, evidenceOf(client)), item: client }));
      }
      if (isStoredValue(reached.item) || (isTarget && rule.toTypes?.test(reached.item.type) === false))
        return [];
      const isEnd = item.cloud?.flowEnds?.includes(reached.item.type);
      const end = isEnd ? reached.item : endOf(reached.item);
      return end ? [{ ...reached, item: end }] : [];
    });
  const { kind, label, level } = rule;
  const senders =
    rule.from === "internet"
      ? [undefined]
      : ends(rule.from, false).filter(
          ({ item: { service, block } }) => !rule.fromOthers || (!service && block.kind === "resource"),
        );
  return (senders.length > 0 ? ends(rule.to, true) : []).flatMap((to) =>
    senders.map((from): ItemFlow => {
      const ports = portsFor(rule, [...to.causes, item, ...(from ? [from.item] : [])]);
      const passage =
        from && kind === "traffic" && rule.port !== undefined
          ? forwarded(rule, from.item, to.item, ports, hostOf)
          : { ...CERTAIN, ports: ports ?? [] };
      return {
        ...allOf(evidenceOf(item), condition ?? CERTAIN, from ?? CERTAIN, to, passage ?? CERTAIN),
        kind,
        from: from ? [from.item] : "internet",
        to: [to.item],
        label,
        level,
        ports: passage?.ports,
        blocked: !passage || !condition,
      };
    }),
  );
}

export function hostsOf(items: Items, cloud: Cloud): HostOf {
  const find = cloud.hosts(items);
  return memoize((item: Item) =>
    (
      isCall(item)
        ? cloud.placesModules
        : item.service && item.cloud === cloud.table && item.block.kind === "resource"
    )
      ? find(item)
      : undefined,
  );
}

export function trafficAndEvents(items: Items, cloud: Cloud, hostOf: HostOf): ItemFlow[] {
  const own = items.all.filter((item) => item.cloud === cloud.table && item.block.kind === "resource");
  const rules = groupBy(cloud.table.flows, ({ on }) => on);
  return [
    ...own.flatMap((item) => {
      const host = hostOf(item);
      return host ? fromInternet(item, host) : [];
    }),
    ...betweenServices(peersOf([...own, ...items.all.filter(isCall)], hostOf)),
    ...own.flatMap((item) =>
      (rules.get(item.type) ?? []).flatMap((rule) => listedFlows(item, rule, hostOf, items)),
    ),
  ];
}
