import { passes } from "../../../src/schema/rules/check";
import type { ValueRule } from "../../../src/schema/types";
import type { Value } from "../probe/configuration";
import type { Evidence, Findings } from "./observations";
import { inducedRules } from "./inferred-rules";
import { statedRules } from "./stated-rules";
import { swapCase } from "./messages";
import { NAMES } from "./values";

/** The rules of one validator, and the answers that any argument must give for them to be its rules too. */
export interface Lesson {
  readonly rules: readonly ValueRule[];
  readonly witnesses: ReadonlyMap<Value, readonly string[]>;
}

const EMPTINESS: readonly ValueRule[] = [{ kind: "length", min: 1 }];

/** Keeps each rule that accounts for a rejection which those before it don't. */
function needed(rules: readonly ValueRule[], evidence: Evidence): ValueRule[] {
  const kept: ValueRule[] = [];
  for (const rule of rules) {
    if (evidence.unexplained(kept).some(({ value }) => !passes(rule, value))) kept.push(rule);
  }
  const formatOf = (rule: ValueRule): string | undefined =>
    rule.kind === "format" ? rule.format : undefined;
  // A later rule of the same format is a narrower one.
  return kept.filter(
    (rule, i) =>
      !formatOf(rule) ||
      !kept
        .slice(i + 1)
        .map(formatOf)
        .includes(formatOf(rule)),
  );
}

function isAllStock(evidence: Evidence): boolean {
  return evidence.rejections.every(
    ({ value, statements }) => value === "" || statements.every(({ stock }) => stock),
  );
}

export function study(evidence: Evidence): Findings {
  const stated = statedRules(evidence);
  const isText = evidence.primitive === "string";
  const emptiness = isText ? EMPTINESS.flatMap((rule) => evidence.testedBothWays(rule)) : [];
  const probes = [...stated.probes, ...(isText && evidence.accepted.length === 0 ? NAMES.slice(0, 1) : [])];
  const settled = probes.every((value) => evidence.asked.has(value));
  const explained = evidence.unexplained([...stated.rules, ...emptiness]).length === 0;
  // A guess from keywords has to survive the same questioning as no guess at all.
  const induced = isAllStock(evidence) && (explained || !settled) ? undefined : inducedRules(evidence);
  const hasFormat = stated.rules.some(({ kind }) => kind === "format");
  return {
    rules: needed([...stated.rules, ...(induced && !hasFormat ? induced.rules : []), ...emptiness], evidence),
    probes: [...probes, ...(induced?.probes ?? [])].filter((value) => (typeof value === "string") === isText),
  };
}

/** Validators that explain themselves in the same words most often differ over these. */
const TELLING_CHARACTERS = "Qq7-_.";

/** Of the values that fail a rule, those that a slightly more lenient one would pass. */
function nearMisses(rule: ValueRule, failing: readonly Value[]): Value[] {
  const widened = (more: Partial<ValueRule>): Value[] =>
    failing
      .filter((value) => !passes(rule, value) && passes({ ...rule, ...more } as ValueRule, value))
      .slice(0, 1);
  if (rule.kind === "characters") {
    return TELLING_CHARACTERS.split("").flatMap((character) =>
      widened({ allowed: rule.allowed + character }),
    );
  }
  if (rule.kind !== "length" && rule.kind !== "range") return [];
  return [...widened({ min: (rule.min ?? -Infinity) - 1 }), ...widened({ max: (rule.max ?? Infinity) + 1 })];
}

/** The answers that tell a rule from its look-alikes: a value just inside it, and one or two just outside. */
function witnessesOf(rule: ValueRule, rules: readonly ValueRule[], evidence: Evidence): Value[] {
  const asked = [...evidence.answers.keys()];
  const passing = [...evidence.accepted, ...asked].filter((value) => value !== "" && passes(rule, value));
  const failing = evidence.unexplained(rules.filter((other) => other !== rule)).map(({ value }) => value);
  if (rule.kind !== "one-of") {
    const near = isAllStock(evidence) ? [] : nearMisses(rule, failing);
    return [...passing.slice(0, 1), ...failing.slice(-1), ...near, ...(rule.except ?? [])];
  }
  const swapped = rule.values.map((value) => swapCase(String(value)));
  return [
    ...passing.slice(0, 1),
    ...swapped.filter((text) => evidence.answers.has(text) && !rule.values.includes(text)).slice(0, 1),
  ];
}

export function lessonFrom(evidence: Evidence, rules: readonly ValueRule[]): Lesson {
  const values = rules.flatMap((rule) => witnessesOf(rule, rules, evidence));
  return { rules, witnesses: new Map(values.map((value) => [value, evidence.answers.get(value) ?? []])) };
}
