import { passes } from "../../../src/schema/rules/check";
import type { ValueRule } from "../../../src/schema/types";
import type { Value } from "../probe/configuration";
import type { Observations, Proposal } from "./observations";
import { inferredRules } from "./inferred-rules";
import { statedRules } from "./stated-rules";
import { swapCase } from "./messages";
import { NAMES } from "./values";

/** One of a provider's validation functions. An argument has it if it gives the same responses to `samples`. */
export interface Validator {
  readonly rules: readonly ValueRule[];
  readonly samples: ReadonlyMap<Value, readonly string[]>;
}

const EMPTINESS: readonly ValueRule[] = [{ kind: "length", min: 1 }];

/** Keeps each rule that accounts for a rejection which those before it don't. */
function needed(rules: readonly ValueRule[], observed: Observations): ValueRule[] {
  const kept: ValueRule[] = [];
  for (const rule of rules) {
    if (observed.unexplained(kept).some(({ value }) => !passes(rule, value))) kept.push(rule);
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

function isAllStandard(observed: Observations): boolean {
  return observed.rejections.every(
    ({ value, parsedMessages }) => value === "" || parsedMessages.every(({ standard }) => standard),
  );
}

export function proposeRules(observed: Observations): Proposal {
  const stated = statedRules(observed);
  const isText = observed.primitive === "string";
  const emptiness = isText ? EMPTINESS.flatMap((rule) => observed.testedBothWays(rule)) : [];
  const probes = [...stated.probes, ...(isText && observed.accepted.length === 0 ? NAMES.slice(0, 1) : [])];
  const settled = probes.every((value) => observed.probed.has(value));
  const explained = observed.unexplained([...stated.rules, ...emptiness]).length === 0;
  // Rules guessed from keywords may be wrong, so the probes for inferred rules run for them too.
  const inferred = isAllStandard(observed) && (explained || !settled) ? undefined : inferredRules(observed);
  const hasFormat = stated.rules.some(({ kind }) => kind === "format");
  return {
    rules: needed(
      [...stated.rules, ...(inferred && !hasFormat ? inferred.rules : []), ...emptiness],
      observed,
    ),
    probes: [...probes, ...(inferred?.probes ?? [])].filter(
      (value) => (typeof value === "string") === isText,
    ),
  };
}

/** Validators with the same message most often differ over these. */
const DISTINGUISHING_CHARACTERS = "Qq7-_.";

/** Of the values that fail a rule, those that a slightly more lenient one would pass. */
function nearMisses(rule: ValueRule, failing: readonly Value[]): Value[] {
  const widened = (more: Partial<ValueRule>): Value[] =>
    failing
      .filter((value) => !passes(rule, value) && passes({ ...rule, ...more } as ValueRule, value))
      .slice(0, 1);
  if (rule.kind === "characters") {
    return DISTINGUISHING_CHARACTERS.split("").flatMap((character) =>
      widened({ allowed: rule.allowed + character }),
    );
  }
  if (rule.kind !== "length" && rule.kind !== "range") return [];
  return [...widened({ min: (rule.min ?? -Infinity) - 1 }), ...widened({ max: (rule.max ?? Infinity) + 1 })];
}

/** The values that tell a rule from similar ones: a value just inside it, and one or two just outside. */
function samplesFor(rule: ValueRule, rules: readonly ValueRule[], observed: Observations): Value[] {
  const probed = [...observed.responses.keys()];
  const passing = [...observed.accepted, ...probed].filter((value) => value !== "" && passes(rule, value));
  const failing = observed.unexplained(rules.filter((other) => other !== rule)).map(({ value }) => value);
  if (rule.kind !== "one-of") {
    const near = isAllStandard(observed) ? [] : nearMisses(rule, failing);
    return [...passing.slice(0, 1), ...failing.slice(-1), ...near, ...(rule.except ?? [])];
  }
  const swapped = rule.values.map((value) => swapCase(String(value)));
  return [
    ...passing.slice(0, 1),
    ...swapped.filter((text) => observed.responses.has(text) && !rule.values.includes(text)).slice(0, 1),
  ];
}

export function validatorFrom(observed: Observations, rules: readonly ValueRule[]): Validator {
  const values = rules.flatMap((rule) => samplesFor(rule, rules, observed));
  return { rules, samples: new Map(values.map((value) => [value, observed.responses.get(value) ?? []])) };
}
