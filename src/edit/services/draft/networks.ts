/** Chooses among a module's networks, and finds room in them. */
import type { Item } from "../../../cloud/architecture/model/items";
import { networkOf, roleOf } from "../../../cloud/architecture/model/services";
import { rangesOf } from "../../../cloud/networks";
import { type Cidr, cidrsOverlap, parseCidr, subnetOf } from "../../../schema/ip";
import { CannotWrite, type Draft } from "./draft";
import { Part } from "./parts";
import { made, type Recipe } from "./snippets";

const WITHIN = Symbol("within");

/** Says which box a service was dropped on, or which service it must be able to reach. */
export function placeWithin(draft: Draft, item: Item | undefined): void {
  if (item) draft.once(WITHIN, () => item);
}

export function within(draft: Draft): Item | undefined {
  return draft.once<Item | undefined>(WITHIN, () => undefined);
}

export function partFor(draft: Draft, item: Item): Part {
  return Part.of(draft, [item]) ?? Part.added(draft, item.block.address);
}

export function subnetsIn(draft: Draft, network: Item | undefined): Item[] {
  return draft.site.items.all.filter(
    (item) => network && roleOf(item) === "subnet" && networkOf(item) === network,
  );
}

/** The network that was aimed at, or else the one with the most in it. */
export function chosenNetwork(draft: Draft, type: string, attribute: string): Item | undefined {
  const target = within(draft);
  const aimed = target && (roleOf(target) === "network" ? target : networkOf(target));
  const sizes = new Map<Item | undefined, number>();
  for (const item of draft.site.items.all) sizes.set(networkOf(item), (sizes.get(networkOf(item)) ?? 0) + 1);
  const [largest] = draft.site
    .ofType(type)
    .filter((item) => partFor(draft, item).gives(attribute))
    .sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0));
  const chosen = aimed?.block.type === type ? aimed : largest;
  if (chosen?.module === draft.site.open) draft.followProvider(chosen.block);
  return chosen;
}

/** Adds a network and gives its address. One that a called module has but gives no output for is named. */
export function addNetwork(draft: Draft, type: string, { label, blocks }: Recipe): string {
  const [other] = draft.site.ofType(type);
  if (other) draft.note(`It has a network of its own, because no output leads to ${other.configAddress}.`);
  return made(type, label, blocks)(draft);
}

export function rangeOfItem(item: Item | undefined): Cidr | undefined {
  return item?.instance && rangesOf(item.instance)[0]?.cidr;
}

export const DEFAULT_RANGE: Cidr = { bits: 32, base: 10n << 24n, prefix: 16 };

export interface FreeRange {
  /** Undefined if the network's own range is not known. */
  readonly cidr: Cidr | undefined;
  /** The arguments of `cidrsubnet`. */
  readonly bits: number;
  readonly index: number;
}

/** A part of `range` that no subnet of the network has: a /24 where there is room, and at least a /`smallest`. */
export function freeRange(
  draft: Draft,
  network: Item | undefined,
  range: Cidr | undefined,
  smallest = 28,
): FreeRange {
  const subnets = subnetsIn(draft, network);
  const given = draft.once(freeRange, (): FreeRange[] => []);
  const known = subnets.flatMap(({ instance }) =>
    (instance ? rangesOf(instance) : []).map(({ cidr }) => cidr),
  );
  const taken = [...known, ...given.flatMap(({ cidr }) => cidr ?? [])];
  const isSure = !!range && subnets.every(rangeOfItem);
  if (!isSure)
    draft.note(
      "The network's address ranges aren't all known, so check that the new subnet's range is free.",
    );
  const bits = range ? Math.min(Math.max(24 - range.prefix, 3), smallest - range.prefix) : 8;
  for (let step = 0; bits >= 0 && step < 2 ** Math.min(bits, 12); step++) {
    // People number their subnets from the start, so where theirs aren't known the end is safer.
    const index = isSure ? step : 2 ** bits - 1 - step - subnets.length;
    const cidr = range && subnetOf(range, bits, BigInt(index));
    if (
      cidr
        ? taken.some((other) => cidrsOverlap(other, cidr))
        : range || given.some((other) => other.index === index)
    )
      continue;
    given.push({ cidr, bits, index });
    return { cidr, bits, index };
  }
  throw new CannotWrite(
    `${network?.configAddress ?? "The network"} has no free address range for another subnet.`,
  );
}

/** A /16 that none of the module's networks of this type has, so that they can be peered. */
export function freeNetworkRange(draft: Draft, type: string): Cidr {
  const taken = draft.site.ofType(type).flatMap((item) => rangeOfItem(item) ?? []);
  const all = Array.from({ length: 256 }, (_, index) => parseCidr(`10.${index}.0.0/16`));
  return all.find((cidr) => cidr && !taken.some((other) => cidrsOverlap(other, cidr))) ?? DEFAULT_RANGE;
}
