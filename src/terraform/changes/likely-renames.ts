/** Pairs destroyed instances with created ones that could be the same object under a new address. */
import { memoize, pushTo } from "../cache";
import { sameItems } from "../preview/equality";
import { referencedBy } from "../preview/tracing";
import type { ResourceInstance } from "../preview/types";
import { fingerprintOf } from "../values/fingerprint";
import { deepMarks } from "../values/marks";
import { isMapping, type Value } from "../values/value";
import { configText, isPlaceholder } from "./addresses";
import { compareArguments } from "./arguments";
import { masked } from "./secrets";
import type { ArgumentChange, Change, Comparison, Step } from "./types";

/** Every destroyed instance of a type is tried with every created one. Past this, only equal ones and those in the same position are. */
const MAX_PAIRS = 10_000;
/** Each round settles one more level of references between renamed instances. */
const MAX_ROUNDS = 8;
const COST_OF_ARGUMENT = 4;

interface Candidate {
  readonly from: Change;
  readonly to: Change;
  /** Lower is more alike. */
  readonly distance: number;
  /** Arguments that refer to something new. They stay the same if that is renamed too. */
  readonly links: readonly ArgumentChange[];
}

const maskedValues = memoize(({ values }: ResourceInstance) => masked(values));

/** Undefined if the object would be replaced even after a move, or has little in common with the other. */
function candidateOf(
  from: Change,
  to: Change,
  instance: ResourceInstance | undefined,
  fromState: boolean,
): Candidate | undefined {
  const { before } = from;
  const after = instance && maskedValues(instance);
  if (!before || !after || !isMapping(before) || !isMapping(after)) return undefined;
  const all = compareArguments(before, after, instance.schema, fromState);
  const links = all.filter((change) => change.after && deepMarks(change.after)?.pending);
  const changes = all.filter((change) => !change.uncertain && !links.includes(change));
  if (changes.some(({ forces }) => forces === "yes")) return undefined;
  const isSameBlock = configText(from.steps) === configText(to.steps);
  if (!isSameBlock && changes.length * 2 > after.entries.size) return undefined;
  const differs = (read: (step: Step | undefined) => unknown): number =>
    Number(read(from.steps.at(-1)) !== read(to.steps.at(-1)));
  return {
    from,
    to,
    links,
    distance:
      changes.length * COST_OF_ARGUMENT + differs((step) => step?.address) * 2 + differs((step) => step?.key),
  };
}

/** For each destroyed instance of one type, the created ones to try. */
function partnersAmong(
  olds: readonly Change[],
  news: readonly Change[],
): (from: Change, position: number) => readonly Change[] {
  if (olds.length * news.length <= MAX_PAIRS) return () => news;
  const equal = new Map<string | undefined, Change[]>();
  for (const to of news.toReversed()) pushTo(equal, to.after && fingerprintOf(to.after), to);
  return (from, position) =>
    [equal.get(from.before && fingerprintOf(from.before))?.pop(), news[position]].filter(
      (to) => to !== undefined,
    );
}

function candidatesIn({ changes, after, source }: Comparison): Candidate[] {
  const created = new Map<string, Change[]>();
  const destroyed = new Map<string, Change[]>();
  for (const change of changes) {
    if (change.mode !== "managed" || change.deposed || isPlaceholder(change.steps)) continue;
    if (change.action === "create") pushTo(created, change.type, change);
    if (change.action === "delete") pushTo(destroyed, change.type, change);
  }
  const instances = new Map(destroyed.size > 0 ? after?.instances.map((each) => [each.address, each]) : []);
  return [...destroyed].flatMap(([type, olds]) => {
    const partnersOf = partnersAmong(olds, created.get(type) ?? []);
    return olds.flatMap((from, position) =>
      partnersOf(from, position).flatMap(
        (to) => candidateOf(from, to, instances.get(to.address), source === "state") ?? [],
      ),
    );
  });
}

function closestPairs(candidates: readonly Candidate[]): Candidate[] {
  const taken = new Set<Change>();
  return candidates
    .toSorted((a, b) => a.distance - b.distance)
    .filter(({ from, to }) => !taken.has(from) && !taken.has(to) && taken.add(from).add(to));
}

function targetsOf(value: Value | undefined): string[] {
  return value ? referencedBy(value).map(({ address }) => address) : [];
}

export function likelyRenames(comparison: Comparison): (readonly [from: Change, to: Change])[] {
  const candidates = candidatesIn(comparison);
  if (candidates.length === 0) return [];
  const created = new Set(
    comparison.changes.flatMap(({ action, address }) => (action === "create" ? address : [])),
  );
  let pairs = closestPairs(candidates);
  for (let round = 0; round < MAX_ROUNDS && candidates.some(({ links }) => links.length > 0); round++) {
    const formerly = new Map(pairs.map(({ from, to }) => [to.address, from.previousAddress ?? from.address]));
    // A state doesn't say what a value refers to, so there it is enough that the target is renamed too.
    const isBroken = ({ before, after }: ArgumentChange): boolean => {
      const olds = targetsOf(before);
      const fits = (old: string | undefined): boolean =>
        old !== undefined && (olds.length === 0 || olds.includes(old));
      return targetsOf(after).some((address) => created.has(address) && !fits(formerly.get(address)));
    };
    const previous = pairs;
    pairs = closestPairs(
      candidates.flatMap((candidate) => {
        const broken = candidate.links.filter(isBroken);
        return broken.some(({ forces }) => forces === "yes")
          ? []
          : { ...candidate, distance: candidate.distance + broken.length * COST_OF_ARGUMENT };
      }),
    );
    if (sameItems(previous, pairs, (a, b) => a.from === b.from && a.to === b.to)) break;
  }
  return pairs.map(({ from, to }) => [from, to]);
}
