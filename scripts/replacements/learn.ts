/** Learns from a real provider's plans which arguments force a replacement. */
import { usesOlderSdk } from "../../src/schema/replacement";
import type { BlockReplacementRules, ReplacementRules, TypeSchema } from "../../src/schema/types";
import {
  type Json,
  type JsonObject,
  type OfflinePlanner,
  PLACE,
  type PlannedChange,
  type Probe,
} from "./offline-plan";
import {
  argumentProbe,
  type BlockProbe,
  blockProbe,
  levelsOf,
  membersOf,
  type Place,
  requiredIn,
  updateProbe,
  withId,
} from "./probes";
import { innerOf, isSettable } from "./sample-values";

/** Nested blocks are followed this deep, and only so far in one type. A few have many thousands. */
const MAX_DEPTH = 4;
const MAX_BLOCKS = 120;
const MAX_SPLIT = 20;

type Verdict = "forces" | "updates" | "unsure";

interface Findings {
  /** By the block's dotted path, then by member. */
  readonly verdicts: Map<string, Map<string, Verdict>>;
  readonly whole: Set<string>;
  readonly unset: Map<string, Pick<BlockReplacementRules, "defaults" | "computed">>;
  recomputed?: string[];
}

/** The first block at each step. It is `true` in `after_unknown` if one on the way is unknown. */
function bodyAt(top: JsonObject, names: readonly string[]): Json | undefined {
  return names.reduce<Json | undefined>((body, name) => {
    if (typeof body !== "object" || body === null || Array.isArray(body)) return body;
    const member = body[name];
    return Array.isArray(member) ? member[0] : member;
  }, top);
}

function memberAt(top: JsonObject, names: readonly string[], name: string): Json | undefined {
  const body = bodyAt(top, names);
  return typeof body === "object" && body !== null && !Array.isArray(body) ? body[name] : body;
}

function forcingPaths({ replace_paths: paths = [] }: PlannedChange): string[] {
  return paths.map((path) => path.filter((step) => typeof step === "string").join("."));
}

/** The older SDK names a list of blocks only for its length, and names its members by themselves. A set it names for both. */
function isNamedForMembers(type: TypeSchema, names: readonly string[]): boolean {
  let inner: ReturnType<typeof innerOf> = { nesting: "single", block: type.block };
  for (const name of names) inner = inner && innerOf(inner.block, name);
  return !usesOlderSdk(type) || inner?.nesting === "set";
}

function noteReplacement(findings: Findings, { places, schema }: BlockProbe, change: PlannedChange): void {
  const paths = forcingPaths(change);
  for (const place of places) {
    const { names, block } = place;
    const key = names.join(".");
    const enclosing = names
      .map((_, i) => names.slice(0, i + 1))
      .find((each) => paths.includes(each.join(".")) && isNamedForMembers(schema, each));
    if (enclosing) findings.whole.add(enclosing.join("."));
    const verdicts = findings.verdicts.get(key) ?? new Map<string, Verdict>();
    findings.verdicts.set(key, verdicts);
    for (const name of membersOf(place)) {
      const path = [...names, name].join(".");
      const forces = paths.some((each) => each === path || each.startsWith(`${path}.`));
      // A provider that overlooks an unknown value has not said what a known one would do.
      const isSeen =
        memberAt(change.after_unknown, names, name) !== undefined ||
        innerOf(block, name) ||
        block.attributes.get(name)?.writeOnly;
      const verdict = forces ? "forces" : isSeen ? "updates" : "unsure";
      verdicts.set(name, (verdicts.get(name) ?? verdict) === verdict ? verdict : "unsure");
    }
  }
}

function noteDefaults(findings: Findings, { places }: BlockProbe, change: PlannedChange): void {
  for (const place of places) {
    const { names, block } = place;
    if (bodyAt(change.after_unknown, names) === true) continue;
    const { names: given } = requiredIn(block, [], []);
    const left = membersOf(place).filter((name) => !given.has(name));
    const defaults = left.flatMap((name) => {
      const value = memberAt(change.after, names, name);
      const isOwn =
        value !== undefined &&
        typeof value !== "object" &&
        value !== "" &&
        !Object.values(PLACE).includes(value as string);
      return isOwn ? [[name, value] as const] : [];
    });
    const computed = left.filter(
      (name) => block.blocks.has(name) && memberAt(change.after_unknown, names, name) === true,
    );
    findings.unset.set(names.join("."), {
      defaults: Object.fromEntries(defaults),
      ...(membersOf(place).some((name) => innerOf(block, name)) && { computed }),
    });
  }
}

function rulesOf({ verdicts, whole, unset, recomputed }: Findings, { block }: TypeSchema): ReplacementRules {
  const blocks: Record<string, BlockReplacementRules> = {};
  for (const key of [...new Set([...verdicts.keys(), ...whole])].sort()) {
    const named = (wanted: Verdict): string[] =>
      whole.has(key)
        ? []
        : [...(verdicts.get(key) ?? [])].flatMap(([name, verdict]) => (verdict === wanted ? name : []));
    const [forces, unsure] = [named("forces"), named("unsure")];
    blocks[key] = {
      ...(whole.has(key) && { all: true }),
      ...(forces.length > 0 && { forces }),
      ...(unsure.length > 0 && { unsure }),
      ...unset.get(key),
    };
  }
  if (innerOf(block, "timeouts")) blocks.timeouts = { defaults: {} };
  return { blocks, ...(recomputed && { recomputed }) };
}

/** The provider takes seconds for each plan of such a type, however little of it is written. */
function isHuge(type: TypeSchema): boolean {
  return levelsOf(type, MAX_DEPTH, Infinity).flat().length > MAX_BLOCKS;
}

/** Blocks that exclude each other spoil a probe of a whole level, so those are tried again one by one. */
function splitProbe({ schema, asks, places, variant }: BlockProbe): BlockProbe[] {
  const isWorthIt =
    asks === "replacement" && places.length > 1 && places.length <= MAX_SPLIT && !isHuge(schema);
  return isWorthIt ? places.map((place) => blockProbe(schema, asks, [place], variant)) : [];
}

function probesOf(type: TypeSchema, isThorough: boolean): BlockProbe[] {
  const levels = levelsOf(type, MAX_DEPTH, MAX_BLOCKS);
  const probes = levels.map((places) => blockProbe(type, "replacement", places));
  if (!isThorough) return probes;
  // Some arguments force a replacement only from certain values, which a second state can show.
  const hasChoices = [...type.block.attributes.values()].some(
    (attribute) =>
      isSettable(attribute) &&
      (attribute.type === "bool" ||
        attribute.type === "number" ||
        attribute.rules?.some((rule) => rule.kind === "one-of")),
  );
  return [
    ...probes,
    ...(hasChoices ? [blockProbe(type, "replacement", levels[0] ?? [], 1)] : []),
    ...levels.slice(0, 2).map((places) => blockProbe(type, "defaults", places)),
  ];
}

/** Where unknown values got no answer, and where the framework lets a provider put off its answer until they are known. */
function doubtfulIn(type: TypeSchema, { verdicts, whole }: Findings): { place: Place; name: string }[] {
  return levelsOf(type, 1, MAX_BLOCKS)
    .flat()
    .flatMap((place) => {
      const key = place.names.join(".");
      const found = verdicts.get(key);
      const isDoubtful = (name: string): boolean =>
        !found || (key === "" && !usesOlderSdk(type) && found.get(name) === "updates" && name !== "tags");
      return whole.has(key)
        ? []
        : membersOf(place)
            .filter(isDoubtful)
            .map((name) => ({ place, name }));
    });
}

function noteArgument(
  { verdicts }: Findings,
  { names }: Place,
  name: string,
  change: PlannedChange | undefined,
): void {
  const found = verdicts.get(names.join(".")) ?? new Map<string, Verdict>();
  const own = [...names, name].join(".");
  const paths = change ? forcingPaths(change) : [];
  const forces = paths.some((path) => path === own || path.startsWith(`${own}.`));
  // Other members of the block differ from the state too, and the provider may name only the block.
  const isClear = change && change.actions[0] !== "no-op" && !paths.includes(names.join("."));
  const otherwise = found.get(name) ?? (isClear ? "updates" : "unsure");
  verdicts.set(names.join("."), found.set(name, forces ? "forces" : otherwise));
}

function probeOfUpdate(
  type: TypeSchema,
  findings: Findings,
): { probe: Probe; given: ReadonlySet<string> } | undefined {
  const verdicts = [...(findings.verdicts.get("") ?? [])];
  const updating = verdicts.flatMap(([name, verdict]) =>
    verdict === "updates" && type.block.attributes.has(name) ? name : [],
  );
  const plain = updating.filter((name) => !type.block.attributes.get(name)?.computed);
  const updated = plain.length > 0 ? plain : updating;
  if (updated.length === 0) return undefined;
  const ignored = verdicts.flatMap(([name, verdict]) =>
    verdict !== "updates" || type.block.blocks.has(name) ? name : [],
  );
  const given = new Set([...updated, ...requiredIn(type.block, [], []).names, "tags_all"]);
  return { probe: withId(updateProbe(type, updated, ignored)), given };
}

/** Of the `thorough` types it also learns the defaults and what an update recomputes, and tries harder after an error. */
export async function learnReplacements(
  planner: OfflinePlanner,
  types: readonly TypeSchema[],
  thorough: (type: TypeSchema) => boolean,
): Promise<Map<string, ReplacementRules>> {
  const all = new Map(
    types.map((type): [TypeSchema, Findings] => [
      type,
      { verdicts: new Map(), whole: new Set(), unset: new Map() },
    ]),
  );
  const note = (probes: readonly BlockProbe[], results: ReadonlyMap<Probe, PlannedChange>): void => {
    for (const probe of probes) {
      const [change, findings] = [results.get(probe), all.get(probe.schema)];
      if (change && findings)
        (probe.asks === "defaults" ? noteDefaults : noteReplacement)(findings, probe, change);
    }
  };
  const first = types.flatMap((type) => probesOf(type, thorough(type)));
  const answered = await planner.plan(first);
  note(first, answered);

  const crashed = new Set(first.filter((probe) => planner.crashedOn(probe)).map(({ schema }) => schema));
  const isLearned = (type: TypeSchema): boolean => all.get(type)?.verdicts.has("") ?? false;
  const retries = first
    .filter((probe) => !answered.has(probe) && isLearned(probe.schema) && !crashed.has(probe.schema))
    .flatMap(splitProbe);
  const singles = [...all].flatMap(([type, findings]) =>
    (thorough(type) && !isHuge(type) ? doubtfulIn(type, findings) : [])
      // A block that a retry may still learn in one go needs no probe for each argument.
      .filter(({ place }) => place.names.length === 0 || !isLearned(type) || crashed.has(type))
      .map(({ place, name }) => ({
        place,
        name,
        findings,
        probe: innerOf(place.block, name) ? undefined : argumentProbe(type, place, name),
      })),
  );
  const updates = [...all].flatMap(([type, findings]) => {
    const update = thorough(type) && !crashed.has(type) ? probeOfUpdate(type, findings) : undefined;
    return update ? { ...update, type, findings } : [];
  });
  const conditional = first
    .filter(
      ({ asks, variant, places: [place] }) =>
        asks === "replacement" && variant === 0 && place?.names.length === 0,
    )
    .filter(
      (probe) =>
        answered.has(probe) && thorough(probe.schema) && usesOlderSdk(probe.schema) && !isHuge(probe.schema),
    )
    .map(withId);
  // These are planned apart, since a crash ends all probes of its type.
  const results = await planner.plan([...singles.flatMap(({ probe }) => probe ?? []), ...retries]);
  const compared = await planner.plan([...conditional, ...updates.map(({ probe }) => probe)]);
  note(retries, results);
  note(conditional, compared);
  for (const { place, name, findings, probe } of singles)
    noteArgument(findings, place, name, probe && results.get(probe));
  for (const { probe, given, type, findings } of updates) {
    const change = compared.get(probe);
    if (change?.actions[0] !== "update") continue;
    findings.recomputed = [...type.block.attributes.keys()].filter(
      (name) => change.after_unknown[name] === true && !given.has(name),
    );
  }
  return new Map(
    [...all].flatMap(([type, findings]) => (isLearned(type) ? [[type.name, rulesOf(findings, type)]] : [])),
  );
}
