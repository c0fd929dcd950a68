/** Network security groups, and the firewalls of database servers. */
import { memoize } from "../../../terraform/cache";
import { deepMarks } from "../../../terraform/values/marks";
import type { Value } from "../../../terraform/values/value";
import {
  addressPeer,
  allowAll,
  type Filter,
  type Host,
  passBetween,
  type Peer,
  rangeOf,
  type Rule,
  UNKNOWN_RULE,
} from "../model/firewall";
import { entryOf, type Item, type Items, matters } from "../model/items";
import { allOf, evidenceOf, follow, read, textAt, textOf, valuesIn } from "../model/paths";
import { ALL_PORTS, portsOf } from "../model/ports";
import {
  addressRangesOf,
  clientsIn,
  endOf,
  type ItemFlow,
  listeningPorts,
  networkOf,
  publicAddressOf,
  subnetsOf,
} from "../model/services";
import { cidrsOverlap } from "../../../schema/ip";
import { AZURE, PATHS } from "./table";

const TAGS: Readonly<Record<string, "any" | "internet" | "network">> = {
  "*": "any",
  any: "any",
  internet: "internet",
  virtualnetwork: "network",
};
const SERVER_FIREWALLS: Readonly<Record<string, Readonly<Record<string, string>>>> = PATHS;

export const APPLICATION_GROUPS = [
  PATHS.linux_virtual_machine.applicationGroups,
  PATHS.linux_virtual_machine_scale_set.applicationGroups,
];

interface GroupRule extends Omit<Rule, "peers"> {
  readonly inbound: boolean;
  readonly priority: number;
  readonly sources: readonly Peer[];
  readonly destinations: readonly Peer[];
}

function serverRule(rule: Item): Rule[] {
  const [start, end] = ["start", "end"].map(
    (side) => textAt(rule, `${side}_ip_address`) ?? textAt(rule, `${side}_ip`),
  );
  // This range means Azure's own services.
  if (start === "0.0.0.0" && end === start) return [];
  const cidr = rangeOf(start ?? "");
  const peer: Peer =
    start === "0.0.0.0" && end === "255.255.255.255"
      ? { kind: "any" }
      : cidr
        ? { kind: "range", cidr }
        : { kind: "unknown" };
  return [{ allow: true, ports: ALL_PORTS, peers: [peer], causes: [rule], uncertain: rule.uncertain }];
}

/** The default became `Standard` with version 4 of the provider. */
function isBasic(item: Item): boolean {
  const sku = read(item, "sku");
  if (sku.length > 0) return textOf(sku[0]?.value)?.toLowerCase() === "basic";
  return /^[1-3]\./.test(item.instance?.schema?.pack.version ?? "");
}

function hasBasicAddress(item: Item): boolean {
  return follow(item, PATHS.linux_virtual_machine.addresses).some((address) => isBasic(address.item));
}

function isBehindBasicBalancer(item: Item): boolean {
  const paths = [
    PATHS.linux_virtual_machine,
    PATHS.linux_virtual_machine_scale_set,
    PATHS.virtual_machine_scale_set,
  ];
  return follow(
    item,
    paths.map(({ balancers }) => balancers),
  ).some((balancer) => isBasic(balancer.item));
}

export function azureHosts(items: Items): (service: Item) => Host | undefined {
  const peersOf = (body: Value, side: string): Peer[] => [
    ...[`${side}_address_prefix`, `${side}_address_prefixes`]
      .flatMap((name) => valuesIn(body, name))
      .flatMap((value): Peer | [] => {
        const text = textOf(value);
        if (text === undefined || rangeOf(text)) return addressPeer(value);
        // Any other service tag is one of Azure's own services.
        const kind = entryOf(TAGS, text.toLowerCase());
        return kind ? { kind, value } : [];
      }),
    ...valuesIn(body, `${side}_application_security_group_ids`)
      .flatMap((value) => items.namedBy(value))
      .map(({ address }): Peer => ({ kind: "group", key: address })),
  ];

  const ruleOf = (body: Value, holder: Item): GroupRule => {
    const text = (name: string): string | undefined => textOf(valuesIn(body, name)[0])?.toLowerCase();
    const ranges = [
      ...valuesIn(body, "destination_port_range"),
      ...valuesIn(body, "destination_port_ranges"),
    ];
    return {
      allow: text("access") !== "deny",
      inbound: text("direction") !== "outbound",
      priority: Number(text("priority") ?? 0),
      ports: portsOf(
        text("protocol"),
        ranges.map(textOf).filter((range) => range !== ""),
      ),
      sources: peersOf(body, "source"),
      destinations: peersOf(body, "destination"),
      body,
      causes: [holder],
      uncertain:
        holder.uncertain ||
        matters(deepMarks(body)?.assumed) ||
        ["access", "direction", "priority", "protocol"].some((name) => text(name) === undefined),
    };
  };

  const rulesOf = memoize((group: Item): GroupRule[] =>
    [
      ...read(group, PATHS.network_security_group.inline).map(({ value }) => ruleOf(value, group)),
      ...follow(group, PATHS.network_security_group.rules).map(({ item }) => ruleOf(item.values, item)),
    ].sort((a, b) => a.priority - b.priority),
  );

  return (item) => {
    const subnets = subnetsOf(item).map((subnet) => subnet.item);
    const ranges = addressRangesOf(item);
    const groups = follow(item, APPLICATION_GROUPS).map((group) => group.item.address);
    const place = { network: networkOf(item)?.address, ranges, groups };
    const address = publicAddressOf(item);
    if (item.type === "lb") return { ...place, inbound: [], outbound: [], exposure: address };
    const serverRules = entryOf(SERVER_FIREWALLS, item.type)?.ranges;
    const isInNetwork = read(item, item.service?.subnets).length > 0;
    if (serverRules && !isInNetwork)
      return {
        ...place,
        inbound: [follow(item, serverRules).flatMap((rule) => serverRule(rule.item))],
        outbound: [],
        exposure: address,
      };
    if (!isInNetwork) return undefined;

    const isThis = (peer: Peer): boolean =>
      peer.kind === "group"
        ? groups.includes(peer.key)
        : peer.kind === "range"
          ? ranges.length === 0 || ranges.some((range) => cidrsOverlap(range, peer.cidr))
          : peer.kind !== "internet";
    const filterOf = (group: Item | undefined, inbound: boolean): Filter => [
      ...(group ? rulesOf(group) : [])
        .filter(
          (rule) => rule.inbound === inbound && (inbound ? rule.destinations : rule.sources).some(isThis),
        )
        .map((rule) => ({ ...rule, peers: inbound ? rule.sources : rule.destinations })),
      ...(group?.block.kind === "resource" ? [] : [UNKNOWN_RULE]),
      allowAll(inbound ? "network" : "any"),
    ];
    // The subnet's group and the interface's must both agree. Of several interfaces, the first is taken.
    const attached = [
      subnets[0] ? read(subnets[0], PATHS.subnet.groups) : [],
      read(item, item.service?.groups),
    ]
      .flatMap((readings) => readings.slice(0, 1))
      .map(({ value }) => items.namedBy(value)[0]);
    const isSubnetKnown = subnets[0]?.block.kind === "resource";
    const filters = attached.length > 0 || isSubnetKnown ? attached : [undefined];
    // Without any group, a machine behind a Standard address takes nothing from the internet.
    const isOpen = !item.service?.client || hasBasicAddress(item) || isBehindBasicBalancer(item);
    return {
      ...place,
      inbound:
        filters.length > 0
          ? filters.map((group) => filterOf(group, true))
          : isOpen
            ? []
            : [[allowAll("network")]],
      outbound: attached.map((group) => filterOf(group, false)),
      exposure: serverRules ? undefined : address,
      openToNetwork: !!item.service?.defaultPorts && item.type !== "bastion_host",
    };
  };
}

/** A database behind a private endpoint is open to that network, as one in a subnet is. */
export function endpointTraffic(items: Items, hostOf: (item: Item) => Host | undefined): ItemFlow[] {
  const endpoints = items.all.filter(({ cloud, type }) => cloud === AZURE && type === "private_endpoint");
  return endpoints.flatMap((endpoint) => {
    const [network, target] = [networkOf(endpoint), hostOf(endpoint)];
    const store = follow(endpoint, PATHS.private_endpoint.target)
      .map(({ item }) => endOf(item))
      .find((item) => item?.service?.store);
    if (!network || !target || !store) return [];
    return (clientsIn(items).get(network) ?? []).flatMap((client): ItemFlow[] => {
      const sender = hostOf(client);
      const passage = sender && passBetween(sender, target, listeningPorts(store));
      if (!passage) return [];
      const evidence = allOf(evidenceOf(client), evidenceOf(endpoint), passage);
      return [{ ...evidence, kind: "traffic", from: [client], to: [endpoint], ports: passage.ports }];
    });
  });
}
