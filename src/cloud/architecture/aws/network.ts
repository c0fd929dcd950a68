/** Security groups, network ACLs, and routes to the internet. */
import type { Cidr } from "../../../schema/ip";
import { memoize } from "../../../terraform/cache";
import type { Value } from "../../../terraform/values/value";
import {
  addressPeer,
  allowAll,
  type Filter,
  type Host,
  type Peer,
  rangeOf,
  type Rule,
  UNKNOWN_RULE,
} from "../model/firewall";
import { type Item, type Items, matters, originOf } from "../model/items";
import {
  allOf,
  anyOf,
  CERTAIN,
  type Evidence,
  evidenceOf,
  follow,
  holds,
  read,
  textAt,
  textOf,
  UNCERTAIN,
  valuesIn,
} from "../model/paths";
import { type Ports, portsOf } from "../model/ports";
import { addressRangesOf, networkOf, publicAddressOf, subnetsOf } from "../model/services";
import { deepMarks } from "../../../terraform/values/marks";
import { PATHS } from "./table";

const isManaged = ({ block }: Item): boolean => block.kind === "resource";

function portsIn(rule: Value): Ports {
  const text = (name: string): string | undefined => textOf(valuesIn(rule, name)[0]);
  const [protocol, from, to] = [text("protocol") ?? text("ip_protocol"), text("from_port"), text("to_port")];
  return portsOf(protocol, protocol === "-1" || protocol === "all" ? [] : [from && to && `${from}-${to}`]);
}

const gatewayOf = memoize((table: Item): Evidence | undefined => {
  if (!isManaged(table)) return UNCERTAIN;
  const gateways = read(table, Object.values(PATHS.route_table)).filter(
    ({ value }) => !/^(local|vgw-.*|)$/.test(textOf(value) ?? "?"),
  );
  const named = follow(table, Object.values(PATHS.route_table));
  if (named.length === 0) return gateways.length > 0 ? UNCERTAIN : undefined;
  return anyOf(
    named.map((gateway) =>
      gateway.item.type === "internet_gateway"
        ? allOf(gateway, evidenceOf(gateway.item))
        : isManaged(gateway.item)
          ? undefined
          : UNCERTAIN,
    ),
  );
});

/** Undefined for a subnet that surely has no route to an internet gateway. */
export const routeToInternet = memoize((subnet: Item): Evidence | undefined => {
  const { routeTables, mainRouteTable, defaultRouteTable, vpc } = PATHS.subnet;
  if (!isManaged(subnet) || subnet.type !== "subnet") return UNCERTAIN;
  const tables = [
    follow(subnet, routeTables),
    follow(subnet, mainRouteTable),
    follow(subnet, defaultRouteTable),
  ].find((found) => found.length > 0);
  if (!tables) {
    // The main table of a new VPC has no such route. Any other table is out of sight.
    const isNew = follow(subnet, vpc).some(({ item }) => isManaged(item) && item.type === "vpc");
    return isNew && read(subnet, routeTables).length === 0 ? undefined : UNCERTAIN;
  }
  return anyOf(
    tables.map((table) => {
      const gateway = gatewayOf(table.item);
      return gateway && allOf(table, gateway);
    }),
  );
});

/** Its inbound rules for IPv4. */
const aclRulesOf = memoize((acl: Item): Filter => {
  const bodies = [
    ...read(acl, PATHS.network_acl.inline),
    ...follow(acl, PATHS.network_acl.rules)
      .filter(({ item }) => holds(item, "egress=false|"))
      .map((rule) => ({ ...rule, value: rule.item.values })),
  ];
  const rules = bodies.map(({ item, value, uncertain }) => {
    const text = (...names: string[]): string | undefined =>
      textOf(names.flatMap((name) => valuesIn(value, name))[0]);
    const [action, number] = [text("action", "rule_action"), text("rule_no", "rule_number")];
    return {
      allow: action?.toLowerCase() !== "deny",
      number: Number(number ?? 0),
      ports: portsIn(value),
      peers: valuesIn(value, "cidr_block")
        .filter((range) => textOf(range) !== "")
        .map(addressPeer),
      causes: [item],
      uncertain: uncertain || action === undefined || number === undefined,
    };
  });
  return [...rules.sort((a, b) => a.number - b.number), ...(isManaged(acl) ? [] : [UNKNOWN_RULE])];
});

/** Undefined for a subnet that keeps the default ACL as it comes, which lets everything in. */
const aclOf = memoize((subnet: Item): Item | undefined => {
  const { acl, associatedAcl, defaultAcl } = PATHS.subnet;
  const [found] = follow(subnet, [acl, associatedAcl, defaultAcl]);
  return found?.uncertain ? undefined : found?.item;
});

const IN_DEFAULT_VPC = /^(instance|elb|db_instance|rds_cluster|redshift_cluster|mq_broker)$/;

/** What names no subnet at all goes into the default VPC, whose subnets are public. */
export function isInDefaultVpc(item: Item): boolean {
  const paths = item.service?.subnets ?? [];
  const starts = paths.map((path) => path.split(" ")[0] ?? "");
  return IN_DEFAULT_VPC.test(item.type) && read(item, [...paths, ...starts, "launch_template"]).length === 0;
}

const OWN_GROUPS = /(^|\.)(vpc_|additional_)?security_group(s|_ids?)$/;
const MODULE_RULES = [
  "*_with_source_security_group_id",
  "computed_*_with_source_security_group_id",
  "*_with_cidr_blocks",
];
const RANGES = ["cidr_blocks", "ipv6_cidr_blocks", "cidr_ipv4", "cidr_ipv6"];
const GROUPS = ["security_groups", "source_security_group_id", "referenced_security_group_id"];

export function awsHosts(items: Items): (service: Item) => Host | undefined {
  /** A group that is not a resource here is known by its id, or by the attribute that gives it. */
  const keyOf = (value: Value): string | undefined => {
    const [group, other] = items.namedBy(value);
    if (group?.type === "security_group" && !other) return group.address;
    return textOf(value) ?? originOf(value)?.name;
  };

  /** The range of a VPC or a subnet that is looked up is not known, but whose range it is, is. */
  const rangePeer = (value: Value): Peer => {
    const peer = addressPeer(value);
    const { attribute = "" } = originOf(value) ?? {};
    const [place] = peer.kind === "unknown" ? items.namedBy(value) : [];
    const isPlace =
      place?.block.kind === "module"
        ? attribute === "vpc_cidr_block"
        : attribute === "cidr_block" && /^(vpc|subnet)$/.test(place?.type ?? "");
    return place && isPlace ? { kind: "place", key: place.address } : peer;
  };

  /** A network module takes its subnets' ranges under the name by which it gives their ids, or else the whole range. */
  const moduleAround = (item: Item): { network: string; likelyRanges: Cidr[] } | undefined => {
    const [subnet] = read(item, item.service?.subnets);
    const origin = subnet && originOf(subnet.value);
    const [call] = subnet && origin?.kind === "module" ? items.namedBy(subnet.value) : [];
    if (!call) return undefined;
    const ranges = [origin?.attribute ?? "", "cidr"]
      .map((name) => valuesIn(call.values, name).flatMap((value) => rangeOf(textOf(value) ?? "") ?? []))
      .find((found) => found.length > 0);
    return { network: call.address, likelyRanges: ranges ?? [] };
  };

  const ruleOf = (body: Value, holder: Item, group: Item, evidence: Evidence): Rule => {
    if (body.kind === "unknown") return { ...UNKNOWN_RULE, causes: [holder] };
    const all = (...names: string[]): Value[] => names.flatMap((name) => valuesIn(body, name));
    const protocol = textOf(all("protocol", "ip_protocol")[0]);

    const peers = [
      ...all(...RANGES).map(rangePeer),
      ...all(...GROUPS).map((value): Peer => ({ kind: "group", key: keyOf(value) ?? "" })),
      ...all("prefix_list_ids", "prefix_list_id").map((): Peer => ({ kind: "unknown" })),
      ...all("self").flatMap((value): Peer[] =>
        textOf(value) === "true" ? [{ kind: "group", key: group.address }] : [],
      ),
    ];
    return {
      allow: true,
      ports: portsIn(body),
      peers,
      body,
      causes: [holder],
      uncertain: evidence.uncertain || protocol === undefined || matters(deepMarks(body)?.assumed),
    };
  };

  const rulesOf = (direction: "ingress" | "egress"): ((group: Item) => Rule[]) =>
    memoize((group: Item) => [
      ...(isManaged(group) && group.type === "security_group"
        ? valuesIn(group.values, direction).map((body) => ruleOf(body, group, group, evidenceOf(group)))
        : [UNKNOWN_RULE]),
      // The registry's module for groups takes its rules in nearly the same form.
      ...(group.block.kind === "module" ? MODULE_RULES : [])
        .flatMap((input) => valuesIn(group.values, input.replace("*", direction)))
        .map((body) => ruleOf(body, group, group, UNCERTAIN)),
      ...[
        ...follow(group, PATHS.security_group.rules).filter(({ item }) => holds(item, `type=${direction}`)),
        ...follow(group, PATHS.security_group[`${direction}Rules`]),
      ].map((rule) => ruleOf(rule.item.values, rule.item, group, rule)),
    ]);
  const [ingressOf, egressOf] = [rulesOf("ingress"), rulesOf("egress")];

  // Groups that services here are in. A module that gives one of them only makes the group.
  const usedGroups = memoize(
    ({ all }: Items) =>
      new Set(all.flatMap((item) => read(item, item.service?.groups).map(({ value }) => keyOf(value)))),
  );

  /** A module that is not installed is taken to be in the groups that it is given, and in those that it gives. */
  const moduleHost = (call: Item): Host | undefined => {
    const given = call.links
      .filter(({ to, argument }) => to.type === "security_group" && OWN_GROUPS.test(argument))
      .map(({ to }) => to);
    const own = [...call.referrers.values()]
      .flat()
      .filter(({ argument }) => GROUPS.includes(argument.split(".").at(-1) ?? ""))
      .flatMap(({ from, argument }) => valuesIn(from.values, argument))
      .filter((value) => items.namedBy(value)[0] === call)
      .flatMap((value) => keyOf(value) ?? [])
      .filter((key) => !usedGroups(items).has(key));
    if (given.length === 0 && own.length === 0) return undefined;
    return {
      network: undefined,
      ranges: [],
      groups: [...new Set([...given.map(({ address }) => address), ...own])],
      inbound: [given.flatMap(ingressOf)],
      outbound: [],
      exposure: undefined,
    };
  };

  return (item) => {
    if (item.block.kind === "module") return moduleHost(item);
    const { groups: paths, subnets: subnetPaths } = item.service ?? {};
    if (!paths) return undefined;
    const groups = read(item, paths);
    const filterOf = (rules: (group: Item) => Rule[]): Filter =>
      groups.length === 0
        ? [UNKNOWN_RULE]
        : groups.flatMap(({ value, uncertain }) => {
            const named = items.namedBy(value);
            const found = named.length > 0 ? named.flatMap(rules) : [UNKNOWN_RULE];
            return uncertain || named.length > 1
              ? found.map((rule) => ({ ...rule, uncertain: true }))
              : found;
          });
    const isNetworkBalancer = item.type === "lb" && textAt(item, "load_balancer_type") === "network";
    const isUnfiltered = isNetworkBalancer && groups.length === 0;
    const subnets = subnetsOf(item);
    const isPlaced = read(item, subnetPaths).length > 0;
    if (groups.length === 0 && !isPlaced && !item.service?.public) return undefined;
    const unseen = isInDefaultVpc(item) ? CERTAIN : UNCERTAIN;

    // A machine that doesn't say takes its subnet's setting, and default subnets give public addresses.
    const inherits =
      /^(instance|autoscaling_group)$/.test(item.type) &&
      !item.service?.public?.some(
        (each) => each.endsWith("=true") && holds(item, each.replace("=true", "=false")),
      );
    const inherited = subnets.map((subnet) =>
      isManaged(subnet.item) ? holds(subnet.item, `${PATHS.subnet.givesAddresses}=true`) : UNCERTAIN,
    );
    const address = anyOf([
      publicAddressOf(item),
      ...(!inherits ? [] : subnets.length > 0 ? inherited : [unseen]),
    ]);
    const route = subnets.length > 0 ? anyOf(subnets.map((subnet) => routeToInternet(subnet.item))) : unseen;
    const [acl, ...otherAcls] = new Set(subnets.map((subnet) => aclOf(subnet.item)));
    // The default group, which a service without any gets, lets in only its own members.
    const isClosed = groups.length === 0 && !isUnfiltered;
    const around = subnets.length === 0 ? moduleAround(item) : undefined;
    const ofGroups = (): string | undefined =>
      follow(item, paths).flatMap((group) => follow(group.item, PATHS.security_group.vpc))[0]?.item.address;
    const network = networkOf(item)?.address ?? around?.network ?? ofGroups();
    return {
      network,
      likelyRanges: around?.likelyRanges,
      places: [network ?? [], ...subnets.map((subnet) => subnet.item.address)].flat(),
      ranges: addressRangesOf(item),
      groups: groups.flatMap(({ value }) => keyOf(value) ?? []),
      inbound: [isUnfiltered ? [allowAll("any")] : filterOf(ingressOf)],
      outbound: groups.length === 0 ? [] : [filterOf(egressOf)],
      exposure: address && route && !isClosed ? allOf(address, route) : undefined,
      internetFilter: acl && otherAcls.length === 0 ? aclRulesOf(acl) : undefined,
      mayBePrivate: address?.uncertain,
      keepsClientAddress: isNetworkBalancer,
    };
  };
}
