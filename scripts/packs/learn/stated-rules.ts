import { passes } from "../../../src/schema/rules/check";
import type { ValueRule } from "../../../src/schema/types";
import type { Observations, Proposal } from "./observations";
import { type ParsedMessage, swapCase } from "./messages";
import { AZURE_PROVIDER } from "./values";

const LONGEST_PHRASE = 6;

/** Messages that differ only in the value that they quote have the same key. */
function keyOf(parsed: ParsedMessage): string {
  return JSON.stringify(parsed.rules);
}

/** An unquoted list's values: its words, or runs of them where the provider rejects a word alone. */
function readWords(words: readonly string[], observed: Observations): Proposal {
  const runsAround = (at: number): string[] =>
    Array.from(
      { length: LONGEST_PHRASE ** 2 },
      (_, i) => [at - (i % LONGEST_PHRASE), Math.floor(i / LONGEST_PHRASE) + 1] as const,
    )
      .filter(([start, length]) => start >= 0 && start + length > at)
      .map(([start, length]) => words.slice(start, start + length).join(" "));
  const candidates = words.map((word, at) =>
    word !== "" && observed.rejects(word) ? runsAround(at) : [word],
  );
  const complete = candidates.every((runs) => runs[0] === "" || runs.some((run) => observed.accepts(run)));
  const values = [...new Set(candidates.flat())].filter((value) => observed.accepts(value));
  return { rules: complete ? [{ kind: "one-of", values }] : [], probes: candidates.flat() };
}

/** What a message leaves out and the accepted values show: whether case matters, and an ID's kind. */
function refine(rule: ValueRule, observed: Observations): ValueRule {
  if (rule.kind === "one-of") {
    const swapped = rule.values
      .map((value) => swapCase(String(value)))
      .filter((text) => !rule.values.includes(text));
    return swapped.some((text) => observed.accepts(text)) ? { ...rule, ignoreCase: true } : rule;
  }
  if (rule.kind !== "format" || rule.format !== "azure-id" || rule.target) return rule;
  const ids = observed.accepted.map(String).filter((id) => id.startsWith(`${AZURE_PROVIDER}/`));
  const types =
    ids.length === 1 ? ids[0]?.slice(AZURE_PROVIDER.length).match(/\w+(?=\/example)/g) : undefined;
  // Those parsers take the parts in any order, so only the last is sure to be there.
  const narrowed = { ...rule, target: types?.at(-1) };
  return types && observed.consistent(narrowed) ? narrowed : rule;
}

/**
 * When a value may satisfy any one of several validators, the provider reports them all, and none is a rule
 * by itself. A message that is ever reported without the others is not such an alternative.
 */
function standsAlone(parsed: ParsedMessage, observed: Observations): boolean {
  const key = keyOf(parsed);
  const reports = observed.rejections.map(({ parsedMessages }) => new Set(parsedMessages.map(keyOf)));
  const own = reports.filter((keys) => keys.has(key));
  if (own.some((keys) => keys.size === 1)) return true;
  const companions = [...new Set(own.flatMap((keys) => [...keys]))].filter((other) => other !== key);
  return companions.every((other) => reports.some((keys) => keys.has(other) && !keys.has(key)));
}

/** Whether some value that meets the rule stops its message, even if another validator still rejects it. */
function isEverSatisfied(parsed: ParsedMessage, rule: ValueRule, observed: Observations): boolean {
  if (rule.kind === "one-of" && rule.values.length === 0) return observed.accepted.length === 0;
  return observed.rejections.some(
    ({ value, parsedMessages }) =>
      passes(rule, value) && !parsedMessages.some((other) => keyOf(other) === keyOf(parsed)),
  );
}

function alternatives(
  interpretations: readonly (readonly ValueRule[])[],
  observed: Observations,
): ValueRule[] {
  const isMet = (rule: ValueRule): boolean => observed.accepted.some((value) => passes(rule, value));
  const met = interpretations.map((rules) => rules.filter(isMet));
  const all = met.flat();
  // Of a format and its narrower kinds, the widest comes first.
  const rules = all.filter((rule, i) =>
    all
      .slice(0, i)
      .every((earlier) => observed.accepted.some((value) => passes(rule, value) && !passes(earlier, value))),
  );
  if (rules.length < 2 || met.some((each) => each.length === 0)) return [];
  return observed.testedBothWays({ kind: "any-of", rules });
}

/** The rules that the provider's messages state, where its responses confirm them. */
export function statedRules(observed: Observations): Proposal {
  const all = observed.rejections.flatMap(({ parsedMessages }) => parsedMessages);
  const parsedMessages = [...new Map(all.map((parsed) => [keyOf(parsed), parsed])).values()];
  const probes = all.flatMap((parsed) => parsed.probes);
  const { offersChoice } = observed;
  const rules: ValueRule[] = [];
  const unconfirmed: ValueRule[][] = [];
  for (const parsed of parsedMessages) {
    const listed = parsed.words && readWords(parsed.words, observed);
    probes.push(...(listed?.probes ?? []));
    const interpretations = (listed ?? parsed).rules.map((rule) => refine(rule, observed));
    const isAlone = standsAlone(parsed, observed);
    const isSure = (rule: ValueRule): boolean =>
      isAlone && (parsed.standard || rule.kind === "pattern" || !offersChoice);
    const kept = interpretations.filter(isSure).flatMap((rule) => {
      if (!parsed.standard || !isEverSatisfied(parsed, rule, observed)) return observed.testedBothWays(rule);
      return observed.consistent(rule) ?? [];
    });
    rules.push(...kept);
    if (kept.length === 0 && (interpretations.length > 0 || !isAlone)) unconfirmed.push(interpretations);
  }
  return { rules: [...rules, ...alternatives(unconfirmed, observed)], probes };
}
