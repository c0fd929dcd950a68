/** What each item is to the architecture, and what the tables say of a service. */
import type { Cidr } from "../../../schema/ip";
import { memoize } from "../../../terraform/cache";
import { sourceOf } from "../../../terraform/module-calls";
import { containerOf } from "../../container-table";
import { rangesOf } from "../../networks";
import { groupBy } from "./group-by";
import { entryOf, type Item, type Items, UTILITY } from "./items";
import { anyOf, type Evidence, follow, holds, type Reached, read, textAt, textOf } from "./paths";
import { type Ports, portsOf } from "./ports";
import type { AccessLevel, Flow } from "./types";

export function callSourceOf({ block, module }: Item): string {
  return sourceOf(module.context.inputs.project, block) ?? "";
}

export function isUtility(item: Item): boolean {
  if (item.block.kind !== "module") return UTILITY.test(item.block.type);
  // A registry address ends in the module's main provider, as in `cloudposse/label/null`.
  return /^[\w-]+\/[\w-]+\/(null|random)$/.test(callSourceOf(item));
}

/** Types that only join or configure others. */
const JOINING = /_(association|attachment|assignment|permissions?|iam_(member|binding|policy))$/;

/** For a type that no table has: the resource that it refers to, and whose type its own continues. */
function parentOf({ block, links }: Item): Item | undefined {
  return links.find(({ to }) => to.block.kind === "resource" && block.type.startsWith(`${to.block.type}_`))
    ?.to;
}

function isListedPart(item: Item): boolean {
  const { cloud, type } = item;
  return !!(
    entryOf(cloud?.owners, type) ||
    familyOf(item) ||
    cloud?.shared.some((start) => `${type}_`.startsWith(`${start}_`))
  );
}

/** It is a part only by the look of its type, so nothing but its references says what it does. */
export function isUnlistedPart(item: Item): boolean {
  if (!item.cloud || item.service || item.block.kind !== "resource" || isListedPart(item)) return false;
  const parent = parentOf(item);
  return (!!parent && !containerOf(parent.block)) || JOINING.test(item.type);
}

function familyOf({ cloud, type }: Item): string | undefined {
  for (let end = type.length; end > 0; end = type.lastIndexOf("_", end - 1)) {
    const family = entryOf(cloud?.families, type.slice(0, end));
    if (family) return family;
  }
  return undefined;
}

type Role = "service" | "network" | "subnet" | "grouping" | "part" | "other";

export const roleOf = memoize((item: Item): Role => {
  const { block, cloud, type } = item;
  if (block.kind === "module") return isUtility(item) ? "part" : "other";
  const level = item.instance && containerOf(block)?.level;
  if (level === "network" || level === "subnet") return level;
  if (cloud?.groupings?.includes(type)) return "grouping";
  if (item.service) return "service";
  const isPart = block.kind !== "resource" || isUtility(item) || isListedPart(item) || isUnlistedPart(item);
  return isPart ? "part" : "other";
});

const MAX_OWNER_DEPTH = 5;

function findOwner(item: Item, depth: number): Item | undefined {
  if (roleOf(item) !== "part") return item;
  if (depth === MAX_OWNER_DEPTH) return undefined;
  const family = familyOf(item);
  const parent = isUnlistedPart(item) ? parentOf(item) : undefined;
  const candidates = [
    ...follow(item, entryOf(item.cloud?.owners, item.type)).map((reached) => reached.item),
    ...item.links
      .map(({ to }) => to)
      .filter((to) => family && (to.type === family || familyOf(to) === family)),
    ...(parent ? [parent] : []),
  ];
  for (const candidate of candidates) {
    const owner = findOwner(candidate, depth + 1);
    if (owner) return owner;
  }
  return undefined;
}

/** The item itself unless it is a part. Undefined for a part that is shared, or whose owner is elsewhere. */
export const ownerOf = memoize((item: Item) => findOwner(item, 0));

/** The node at which a flow to this item ends. */
export function endOf(item: Item): Item | undefined {
  const owner = ownerOf(item);
  return owner && (roleOf(owner) === "service" || roleOf(owner) === "other") ? owner : undefined;
}

/** Terraform reads it and passes the value on, such as an account id in an ARN. No flow leads to where it is kept. */
export function isStoredValue({ block, type }: Item): boolean {
  return block.kind === "data" && /_secret_version$|^(ssm_parameter|key_vault_secret)$/.test(type);
}

export const subnetsOf = memoize((item: Item): Reached[] =>
  follow(item, item.service?.subnets).filter((reached) => roleOf(reached.item) === "subnet"),
);

/** The network that a subnet, a group or a lookup of subnets names. One that is looked up by id may come from such a list. */
export function networkOfSubnets(item: Item): Item | undefined {
  const paths = [item.cloud?.subnet.network ?? [], "filter.values", "id filter.values"].flat();
  return follow(item, paths).find((reached) => roleOf(reached.item) === "network")?.item;
}

export const networkOf = memoize((item: Item): Item | undefined => {
  if (roleOf(item) === "subnet") return networkOfSubnets(item);
  const [subnet] = subnetsOf(item);
  return (
    (subnet && networkOf(subnet.item)) ??
    follow(item, item.service?.networks).find((reached) => roleOf(reached.item) === "network")?.item ??
    // Where its subnets are not known, its security groups or the lookup of those subnets may name the network.
    follow(item, [...(item.service?.groups ?? []), ...(item.service?.subnets ?? [])])
      .map((reached) => networkOfSubnets(reached.item))
      .find((network) => network)
  );
});

export function factsOf(item: Item): string[] {
  const { facts = [], flags = {}, omit } = item.service ?? {};
  const texts = facts
    .map((path) => textAt(item, path))
    .map((text) => (omit ? text?.replace(omit, "") : text));
  const words = Object.entries(flags).flatMap(([condition, word]) =>
    holds(item, condition)?.uncertain === false ? [word] : [],
  );
  return [...new Set([...texts, ...words].flatMap((text) => text || []))];
}

export function publicAddressOf(item: Item): Evidence | undefined {
  return anyOf((item.service?.public ?? []).map((condition) => holds(item, condition)));
}

/** Undefined for a service that may listen on any port. */
export function listeningPorts(item: Item): Ports | undefined {
  const { ports, defaultPorts } = item.service ?? {};
  const given = ports?.map((path) => read(item, path)).find((readings) => readings.length > 0);
  if (given) {
    return given.flatMap(({ item: holder, value }) => {
      const protocol = (textAt(holder, "protocol") ?? textAt(holder, "ip_protocol"))?.toLowerCase();
      return portsOf(protocol === "udp" ? protocol : "tcp", [textOf(value)]);
    });
  }
  if (!defaultPorts) return ports && [];
  // These protocols have no ports.
  if (/^(esp|ah)$/i.test(textAt(item, "ip_protocol") ?? "")) return [];
  const facts = factsOf(item).join(" ").toLowerCase();
  const port = Object.entries(defaultPorts).find(([word]) => facts.includes(word))?.[1];
  return port === undefined ? undefined : portsOf("tcp", [String(port)]);
}

/** A flow between items, before they are stacked. It holds from each of `from` to each of `to`. */
export interface ItemFlow extends Evidence {
  readonly kind: Flow["kind"];
  readonly from: readonly Item[] | "internet";
  readonly to: readonly Item[] | { readonly accountOf: Item };
  readonly label?: string | undefined;
  readonly ports?: Ports | undefined;
  readonly level?: AccessLevel | undefined;
  readonly restricted?: boolean | undefined;
  /** It is switched off, or a firewall stops it. It is kept so that the reference behind it isn't drawn in its place. */
  readonly blocked?: boolean | undefined;
  /** Like a reference, it is drawn only between nodes that no other flow joins. */
  readonly fallback?: boolean | undefined;
}

interface Actors extends Evidence {
  readonly items: readonly Item[];
}

const IDENTITY_ARGUMENT =
  /(^|[._])(role(_arns?|_name)?|service_account(_email)?|identity_ids)$|^(body|container_properties|credentials(_arn)?)$/;
const IDENTITY_TYPE = /^(iam_role|service_account|user_assigned_identity)$/;
/** Types that say what a role may do, or who may use it, and don't act as it. */
const ABOUT_IDENTITY = /^(iam|service_account)_|_iam_|_(permissions?|assignment|grant)$/;

/** For a role or an account, the services that act as it. One that none does stands for itself. */
export const actorsIn = memoize(({ all }: Items): ((identity: Item) => readonly Actors[]) => {
  const found = new Map<Item, { items: Item[]; causes: Item[]; uncertain: boolean }[]>();
  const note = (actor: Item, { item: identity, causes, uncertain }: Reached): void => {
    const lists = found.get(identity) ?? [];
    let list = lists.find((each) => each.uncertain === uncertain);
    if (!list) lists.push((list = { items: [], causes: [], uncertain }));
    list.items.push(actor);
    list.causes.push(...causes.filter((cause) => cause !== actor));
    found.set(identity, lists);
  };
  const listed = new Set<Item>();
  for (const item of all) {
    for (const reached of follow(item, item.service?.identities)) {
      note(item, reached);
      for (const cause of reached.causes) if (cause !== item) listed.add(cause);
    }
  }
  // What the tables don't list goes by the name of its argument. A part acts for its service, or else for itself.
  for (const item of all) {
    if (item.block.kind === "data" || listed.has(item) || ABOUT_IDENTITY.test(item.type)) continue;
    const own = item.service && new Set(follow(item, item.service.identities).map((reached) => reached.item));
    for (const { to, argument, uncertain } of item.links) {
      const isIdentity =
        IDENTITY_TYPE.test(to.type) ||
        (to.block.kind === "module" && !/^(body|container_properties)$/.test(argument));
      const actor =
        isIdentity && IDENTITY_ARGUMENT.test(argument) && !own?.has(to) && (ownerOf(item) ?? item);
      if (actor && roleOf(actor) !== "network" && roleOf(actor) !== "subnet")
        note(actor, { item: to, causes: [item], uncertain: uncertain || item.uncertain });
    }
  }
  return (identity) =>
    found.get(identity) ?? [{ items: [identity], causes: [], uncertain: identity.uncertain }];
});

/** For a network, the services in it that run the user's code. */
export const clientsIn = memoize(
  ({ all }: Items): ReadonlyMap<Item | undefined, readonly Item[]> =>
    groupBy(
      all.filter(({ service, block }) => service?.client && block.kind === "resource"),
      networkOf,
    ),
);

/** The ranges of the subnets that a service is in. */
export function addressRangesOf(item: Item): Cidr[] {
  return subnetsOf(item).flatMap(({ item: { instance } }) =>
    (instance ? rangesOf(instance) : []).map(({ cidr }) => cidr),
  );
}
