/** VPC firewall rules, and the authorized networks of Cloud SQL. */
import { pushTo } from "../../../terraform/cache";
import { isMapping, type Value } from "../../../terraform/values/value";
import {
  addressPeer,
  allowAll,
  type Filter,
  type Host,
  type Peer,
  type Rule,
  UNKNOWN_RULE,
} from "../model/firewall";
import type { Item, Items } from "../model/items";
import { allOf, follow, holds, read, textAt, textOf, valuesIn } from "../model/paths";
import { ALL_PORTS, portsOf, UNKNOWN_PORTS } from "../model/ports";
import { addressRangesOf, networkOf, publicAddressOf, subnetsOf } from "../model/services";
import { GOOGLE, PATHS } from "./table";

const FIREWALL = PATHS.compute_firewall;
const DEFAULT_PRIORITY = 1000;

export function googleHosts(items: Items): (service: Item) => Host | undefined {
  /** A network or an account is known by its resource, or else by its name. */
  const keyOf = (value: Value): string | undefined => items.namedBy(value)[0]?.address ?? textOf(value);
  const keysAt = (item: Item, paths: readonly string[] | undefined): (string | undefined)[] =>
    read(item, paths).map(({ value }) => keyOf(value));

  // By direction, network and target. The target `*` is every machine.
  const rules = new Map<string, (Rule & { priority: number })[]>();
  for (const item of items.all) {
    const enabled =
      item.cloud === GOOGLE && item.type === "compute_firewall" && holds(item, `${FIREWALL.disabled}=false|`);
    if (!enabled) continue;
    const isEgress = textAt(item, FIREWALL.direction)?.toUpperCase() === "EGRESS";
    const network = follow(item, FIREWALL.network)[0]?.item.address ?? keysAt(item, [FIREWALL.network])[0];
    const ranges = read(item, isEgress ? FIREWALL.destinationRanges : FIREWALL.sourceRanges);
    const peers = [
      ...ranges.map(({ value }) => addressPeer(value)),
      ...keysAt(item, [FIREWALL.sourceTags, FIREWALL.sourceAccounts]).map(
        (key): Peer => ({ kind: "group", key: `${network} ${key}` }),
      ),
    ];
    const allow = read(item, FIREWALL.deny).length === 0;
    const ports = read(item, allow ? FIREWALL.allow : FIREWALL.deny).flatMap(({ value }) =>
      isMapping(value)
        ? portsOf(textOf(valuesIn(value, "protocol")[0]), valuesIn(value, "ports").map(textOf))
        : UNKNOWN_PORTS,
    );
    const priority = Number(textAt(item, FIREWALL.priority) ?? DEFAULT_PRIORITY);
    const targets = keysAt(item, [FIREWALL.targetTags, FIREWALL.targetAccounts]);
    for (const target of targets.length > 0 ? targets : ["*"]) {
      pushTo(rules, `${isEgress} ${network} ${target ?? "*"}`, {
        allow,
        ports,
        priority,
        peers: peers.length > 0 ? peers : [{ kind: "any" }],
        causes: [item],
        uncertain:
          item.uncertain ||
          allOf(enabled, ...ranges).uncertain ||
          target === undefined ||
          network === undefined,
      });
    }
  }

  return (item) => {
    const { service } = item;
    const own = networkOf(item);
    const network = own?.address ?? keysAt(item, service?.networks)[0];
    const place = { network, ranges: addressRangesOf(item), groups: [], outbound: [] };
    if (item.type === "compute_forwarding_rule")
      return { ...place, inbound: [], exposure: publicAddressOf(item) };
    if (service?.defaultPorts) {
      // Managed databases are in Google's own network, where the project's firewall rules don't apply.
      const authorized = read(item, PATHS.sql_database_instance.authorized).map(
        (reading): Rule => ({
          ...reading,
          allow: true,
          ports: ALL_PORTS,
          peers: [addressPeer(reading.value)],
        }),
      );
      return {
        ...place,
        inbound: [[allowAll("network"), ...authorized]],
        exposure: publicAddressOf(item),
        openToNetwork: true,
      };
    }
    if (!service?.client || (service.closed && network === undefined && subnetsOf(item).length === 0))
      return undefined;
    const keys = keysAt(item, [...(service.groups ?? []), ...(service.identities ?? [])]).filter(
      (key) => key !== undefined,
    );
    const filterOf = (isEgress: boolean): Filter =>
      [...new Set(["*", ...keys].flatMap((key) => rules.get(`${isEgress} ${network} ${key}`) ?? []))].sort(
        (a, b) => a.priority - b.priority || Number(a.allow) - Number(b.allow),
      );
    return {
      ...place,
      groups: keys.map((key) => `${network} ${key}`),
      inbound: [own?.block.kind === "resource" ? filterOf(false) : [...filterOf(false), UNKNOWN_RULE]],
      outbound: [[...filterOf(true), allowAll("any")]],
      exposure: publicAddressOf(item),
    };
  };
}
