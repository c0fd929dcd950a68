/** Databases, caches and ports that the whole internet surely reaches. */
import { formatCidr } from "../../schema/ip";
import { memoize } from "../../terraform/cache";
import { partsOf, type Value } from "../../terraform/values/value";
import { listed } from "../../terraform/wording";
import { AWS, PATHS } from "../architecture/aws/table";
import { allowedPeers, type Host, type Peer, type Rule } from "../architecture/model/firewall";
import type { Item } from "../architecture/model/items";
import { follow, holds, read, textOf, valuesIn } from "../architecture/model/paths";
import {
  ALL_PORTS,
  intersect,
  normalize,
  type Ports,
  portsOf,
  portsText,
  subtract,
} from "../architecture/model/ports";
import { listeningPorts, networkOf } from "../architecture/model/services";
import { fromInternet } from "../architecture/traffic";
import { rangesOf } from "../networks";
import type { ExposureCode, Found, Remedy } from "./types";

type PortNames = Readonly<Record<number, string>>;

const ADMIN_PORTS: PortNames = {
  22: "SSH",
  23: "Telnet",
  2375: "Docker",
  3389: "RDP",
  5900: "VNC",
  5985: "WinRM",
  5986: "WinRM",
};
const DATA_PORTS: PortNames = {
  1433: "SQL Server",
  1521: "Oracle",
  2379: "etcd",
  3306: "MySQL",
  5432: "PostgreSQL",
  6379: "Redis",
  9042: "Cassandra",
  9200: "Elasticsearch",
  11211: "Memcached",
  27017: "MongoDB",
};

/** A wider range was opened for something else, and says nothing of what listens in it. */
const MAX_DATA_RANGE = 10;
const ALL_TCP = portsOf("tcp", ["1-65535"]);
const IDENTITY_AWARE_PROXY = "35.235.240.0/20";

function privateRangeFor(item: Item, open: string, isAdmin: boolean): string {
  if (open.includes(":")) return "fc00::/7";
  if (item.cloud?.prefix === "azurerm_") return "VirtualNetwork";
  if (item.cloud?.prefix === "google_" && isAdmin) return IDENTITY_AWARE_PROXY;
  const network = networkOf(item)?.instance;
  const [range] = network ? rangesOf(network) : [];
  // Without a network of its own, an AWS machine is in the default VPC.
  return range
    ? formatCidr(range.cidr)
    : item.cloud?.prefix === "aws_" && !network
      ? "172.16.0.0/12"
      : "10.0.0.0/8";
}

const isEveryone = (peer: Peer): peer is Extract<Peer, { value?: unknown }> =>
  peer.kind === "any" || peer.kind === "internet";

/** The rule to change, and how. */
function narrowing(
  item: Item,
  host: Host,
  ports: Ports,
  isAdmin: boolean,
): Pick<Found, "holder" | "remedy"> | undefined {
  const opens = ({ allow, uncertain, peers, causes, ports: own }: Rule): boolean =>
    allow &&
    !uncertain &&
    causes.length > 0 &&
    peers.some(isEveryone) &&
    intersect(own, ports).some(({ unknown }) => !unknown);
  const rule = host.inbound.flat().find(opens);
  const holder = rule?.causes.at(-1);
  if (!rule || !holder) return undefined;
  const value = rule.peers.find(isEveryone)?.value;
  if (!value) return { holder, remedy: { kind: "delete-block", title: `Delete ${holder.block.address}` } };
  const range = privateRangeFor(item, textOf(value) ?? "", isAdmin);
  const title = `Allow only ${range === IDENTITY_AWARE_PROXY ? "Identity-Aware Proxy" : range} in this rule`;
  return { holder, remedy: { kind: "value", title, argument: "", value, rule: rule.body, to: `"${range}"` } };
}

/** The switch that gives a managed service its public address, if it has one that is set. */
function publicSwitch(item: Item): Pick<Found, "holder" | "remedy"> | undefined {
  const paths = (item.service?.public ?? []).flatMap((each) =>
    each.endsWith("=true") ? each.replace("=true", "") : [],
  );
  for (const path of paths) {
    const reading = read(item, path).find(({ value }) => textOf(value) === "true");
    const argument = path.split(/[ :]/).at(-1) ?? "";
    const remedy: Remedy = {
      kind: "value",
      title: `Set ${argument} to false`,
      argument,
      value: reading?.value,
      to: "false",
    };
    if (reading) return { holder: reading.item, remedy };
  }
  return undefined;
}

function inStore(item: Item, host: Host, open: Ports): Found[] {
  // With an unknown engine, only a rule for all ports surely covers its own.
  if (!listeningPorts(item) && subtract(ALL_TCP, open).length > 0) return [];
  const rule = narrowing(item, host, open, false);
  // An authorized network of Cloud SQL must be a public one, so none can be suggested.
  const own = rule?.holder === item && rule.remedy?.kind === "value" ? rule.remedy : undefined;
  const change =
    publicSwitch(item) ??
    (own
      ? { holder: item, remedy: { ...own, title: "Remove this authorized network", to: "", withBlock: true } }
      : rule);
  if (!change) return [];
  const on = listeningPorts(item) ? ` on port ${portsText(open)}` : "";
  const through = rule && rule.holder !== item ? rule.holder.address : "one of its rules";
  const detail = `Anyone can connect to ${item.address}${on}: it has a public address, and ${through} lets every address in.`;
  return [{ code: `exposure/public-${item.service?.store ?? "database"}`, detail, subject: item, ...change }];
}

function inMachine(item: Item, host: Host, open: Ports): Found[] {
  const found = (code: ExposureCode, ports: Ports, what: string): Found[] => {
    const change = narrowing(item, host, ports, code === "exposure/public-admin-port");
    const why = change
      ? `${change.holder.address} lets every address in`
      : "no network security group protects it";
    const detail = `Anyone can reach ${what} of ${item.address}: it has a public address, and ${why}.`;
    const unguarded = { holder: item, remedy: undefined };
    return [{ code, detail, subject: item, ...(change ?? unguarded) }];
  };
  const named = (code: ExposureCode, names: PortNames, ranges: Ports): Found[] => {
    const ports = normalize(intersect(ranges, portsOf("tcp", Object.keys(names))));
    const texts = Object.entries(names).flatMap(([port, name]) =>
      intersect(ports, portsOf("tcp", [port])).length > 0 ? `${name} (port ${port})` : [],
    );
    return texts.length > 0 ? found(code, ports, listed(texts)) : [];
  };
  // The first port is one that no narrower rule is likely to be for.
  if (subtract(ALL_TCP, open).length === 0)
    return found("exposure/all-ports", portsOf("tcp", ["1"]), "every port");
  return [
    ...named("exposure/public-admin-port", ADMIN_PORTS, open),
    ...named(
      "exposure/public-data-port",
      DATA_PORTS,
      open.filter(({ from, to }) => to - from < MAX_DATA_RANGE),
    ),
  ];
}

/** A quick test that spares most AWS machines the full one, since the checks run on every key. */
const namesEveryAddress = memoize((group: Item): boolean => {
  const hasRange = (value: Value): boolean =>
    !!textOf(value)?.endsWith("/0") || partsOf(value).some(hasRange);
  const { rules, ingressRules } = PATHS.security_group;
  const separate = follow(group, [rules, ingressRules]).filter(({ item }) => holds(item, "type=ingress|"));
  return [...valuesIn(group.values, "ingress"), ...separate.map(({ item }) => item.values)].some(hasRange);
});

const WITH_IPV6 = [
  "ipv6_address_count=*",
  "ipv6_addresses=*",
  "subnet_id subnet:assign_ipv6_address_on_creation=true",
  "network_type=DUAL",
  "network_interface.ipv6_access_config=*",
];

/** A rule for `::/0` opens nothing on what has no IPv6 address. */
function withoutIdleRules(item: Item, host: Host): Host {
  const isIpv6 = (peer: Peer): boolean => isEveryone(peer) && !!textOf(peer.value)?.includes(":");
  if (!allowedPeers(host).some(isIpv6) || WITH_IPV6.some((each) => holds(item, each)?.uncertain === false))
    return host;
  const inbound = host.inbound.map((rules) =>
    rules.map((rule) => ({ ...rule, peers: rule.peers.filter((peer) => !isIpv6(peer)) })),
  );
  return { ...host, inbound };
}

export function reachable(item: Item, hostOf: (item: Item) => Host | undefined): Found[] {
  const { store, client, closed } = item.service ?? {};
  if (!store && (!client || closed)) return [];
  if (
    item.cloud === AWS &&
    !follow(item, item.service?.groups).some((group) => namesEveryAddress(group.item))
  )
    return [];
  const found = hostOf(item);
  const host = found && withoutIdleRules(item, found);
  if (!host?.exposure || host.exposure.uncertain) return [];
  const flows = fromInternet(item, host).filter(({ uncertain, restricted }) => !uncertain && !restricted);
  const open = normalize(flows.flatMap(({ ports = ALL_PORTS }) => ports)).filter(
    ({ unknown, protocol }) => !unknown && protocol === "tcp",
  );
  return open.length === 0 ? [] : store ? inStore(item, host, open) : inMachine(item, host, open);
}
