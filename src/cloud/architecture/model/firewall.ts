/** Firewall rules in one form for all clouds, and what they let through. */
import { type Cidr, cidrContains, cidrsOverlap, formatCidr, parseCidr } from "../../../schema/ip";
import type { Value } from "../../../terraform/values/value";
import type { Item, Items } from "./items";
import { allOf, anyOf, type Evidence, textOf } from "./paths";
import { ALL_PORTS, intersect, type Ports, subtract, UNKNOWN_PORTS } from "./ports";
import type { ItemFlow } from "./services";
import type { CloudTable } from "./table";

/** The other end that a rule names. `any` is every address, and `network` every private one. */
export type Peer =
  /** `value` is the one that says so, if any does. */
  | { readonly kind: "any" | "internet" | "network" | "unknown"; readonly value?: Value | undefined }
  | { readonly kind: "range"; readonly cidr: Cidr }
  /** A `place` is the whole of a network or a subnet whose range is not known. */
  | { readonly kind: "group" | "place"; readonly key: string };

export interface Rule extends Evidence {
  readonly allow: boolean;
  readonly ports: Ports;
  readonly peers: readonly Peer[];
  /** The block that states it. */
  readonly body?: Value;
}

/** Stands for the rules of a group that is defined elsewhere. */
export const UNKNOWN_RULE: Rule = {
  allow: true,
  ports: UNKNOWN_PORTS,
  peers: [{ kind: "unknown" }],
  causes: [],
  uncertain: true,
};

/** A rule that the cloud has without anyone writing it. */
export function allowAll(kind: "any" | "network"): Rule {
  return { allow: true, ports: ALL_PORTS, peers: [{ kind }], causes: [], uncertain: false };
}

/** Rules in the order in which they are tried. What none allows is denied. */
export type Filter = readonly Rule[];

/** A service's place in a network. */
export interface Host {
  /** The same for hosts that can reach each other by address. Undefined if that is not known. */
  readonly network: string | undefined;
  readonly ranges: readonly Cidr[];
  /** Where its subnets are in a module that is not installed: the ranges that the call's arguments suggest. */
  readonly likelyRanges?: readonly Cidr[] | undefined;
  readonly groups: readonly string[];
  /** The addresses of its network and its subnets. */
  readonly places?: readonly string[] | undefined;
  /** Traffic must pass each of them. */
  readonly inbound: readonly Filter[];
  readonly outbound: readonly Filter[];
  /** Why packets from the internet get as far as its filters. */
  readonly exposure: Evidence | undefined;
  /** One more that traffic from the internet must pass. */
  readonly internetFilter?: Filter | undefined;
  /** It isn't even known to have a public address. */
  readonly mayBePrivate?: boolean | undefined;
  /** What it forwards may arrive with the address of its own client. */
  readonly keepsClientAddress?: boolean | undefined;
  /** Its network may connect without any rule that says so. */
  readonly openToNetwork?: boolean | undefined;
}

export interface Cloud {
  readonly table: CloudTable;
  /** Gives no host for a service that is outside any network. */
  hosts(items: Items): (service: Item) => Host | undefined;
  /** `hosts` also takes calls to modules that are not installed. */
  readonly placesModules?: boolean;
  /** Flows that the tables can't express. */
  flows?(items: Items, hostOf: (service: Item) => Host | undefined): ItemFlow[];
}

export function rangeOf(text: string): Cidr | undefined {
  return parseCidr(text.includes("/") ? text : `${text}/${text.includes(":") ? 128 : 32}`);
}

export function addressPeer(value: Value): Peer {
  const cidr = rangeOf(textOf(value) ?? "");
  return !cidr ? { kind: "unknown" } : cidr.prefix === 0 ? { kind: "any", value } : { kind: "range", cidr };
}

/** Private and shared ranges, and those from which the clouds' own proxies and health checks come. */
const NOT_INTERNET = [
  "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 169.254.0.0/16 127.0.0.0/8 fc00::/7",
  "130.211.0.0/22 35.191.0.0/16 35.235.240.0/20 209.85.152.0/22 209.85.204.0/22 168.63.129.16/32",
].flatMap((line) => line.split(" ").flatMap((text) => parseCidr(text) ?? []));

export function isPublic(cidr: Cidr): boolean {
  return !NOT_INTERNET.some((range) => cidrContains(range, cidr));
}

/** Who is at the other end. `internet` is anyone there, and `unknown` whoever a rule of unknown range means. */
export type Party = Host | Cidr | "internet" | "unknown" | "any";

type Match = "yes" | "no" | "maybe";

function match(peer: Peer, party: Party): Match {
  const is = (answer: boolean): Match => (answer ? "yes" : "no");
  if (peer.kind === "any") return "yes";
  if (peer.kind === "unknown") return party === "internet" ? "no" : "maybe";
  if (party === "any") return "maybe";
  if (typeof party === "string") return is(peer.kind === "internet");
  if ("prefix" in party)
    return is(
      peer.kind === "range" ? cidrContains(peer.cidr, party) : peer.kind === "internet" && isPublic(party),
    );
  if (peer.kind === "group") return is(party.groups.includes(peer.key));
  // Two lookups may find the same place.
  if (peer.kind === "place") return party.places?.includes(peer.key) ? "yes" : "maybe";
  if (peer.kind !== "range") return is(peer.kind === "network");
  if (party.ranges.length === 0) return isPublic(peer.cidr) ? "no" : "maybe";
  if (party.ranges.some((range) => cidrContains(peer.cidr, range))) return "yes";
  return party.ranges.some((range) => cidrsOverlap(peer.cidr, range)) ? "maybe" : "no";
}

export interface Passage extends Evidence {
  readonly ports: Ports;
}

function passFilter(filter: Filter, party: Party, wanted: Ports): Passage | undefined {
  let left = wanted;
  let mayBeDenied = false;
  const passages: Passage[] = [];
  for (const rule of filter) {
    const ports = intersect(left, rule.ports);
    const matches = ports.length > 0 ? rule.peers.map((peer) => match(peer, party)) : [];
    if (matches.every((each) => each === "no")) continue;
    const sure = matches.includes("yes") && !rule.uncertain && !rule.ports.some(({ unknown }) => unknown);
    if (rule.allow) passages.push({ ports, causes: rule.causes, uncertain: !sure || mayBeDenied });
    else mayBeDenied ||= !sure;
    if (sure) left = subtract(left, rule.ports);
  }
  // What surely passes is not blurred by what only may.
  const sure = passages.filter(({ uncertain }) => !uncertain);
  return joined(sure.length > 0 ? sure : passages);
}

export function joined(passages: readonly (Passage | undefined)[]): Passage | undefined {
  const evidence = anyOf(passages);
  return evidence && { ...evidence, ports: passages.flatMap((passage) => passage?.ports ?? []) };
}

export function pass(
  filters: readonly Filter[],
  party: Party,
  ports: Ports = ALL_PORTS,
): Passage | undefined {
  let passage: Passage = { ports, causes: [], uncertain: false };
  for (const filter of filters) {
    const next = passFilter(filter, party, passage.ports);
    if (!next) return undefined;
    passage = { ...allOf(passage, next), ports: next.ports };
  }
  return passage.ports.length > 0 ? passage : undefined;
}

export function passBetween(from: Host, to: Host, ports?: Ports): Passage | undefined {
  const inward = pass(to.inbound, from, ports);
  const outward = inward && pass(from.outbound, to, inward.ports);
  return outward && { ...allOf(inward, outward), ports: outward.ports };
}

export function allowedPeers({ inbound }: Host): Peer[] {
  return inbound.flat().flatMap(({ allow, peers }) => (allow ? peers : []));
}

/** The parts of the internet that a host's rules single out. */
export function listedParties(host: Host): Party[] {
  const parties = new Map<string, Party>();
  for (const peer of allowedPeers(host)) {
    if (peer.kind === "range" && isPublic(peer.cidr)) parties.set(formatCidr(peer.cidr), peer.cidr);
    if (peer.kind === "unknown" && !host.mayBePrivate) parties.set("", "unknown");
  }
  return [...parties.values()];
}
