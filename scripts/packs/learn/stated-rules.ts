import { passes } from "../../../src/schema/rules/check";
import type { ValueRule } from "../../../src/schema/types";
import type { Evidence, Findings } from "./observations";
import { type Statement, swapCase } from "./messages";
import { AZURE_PROVIDER } from "./values";

const LONGEST_PHRASE = 6;

/** Messages that differ only in the value that they quote have the same key. */
function keyOf(statement: Statement): string {
  return JSON.stringify(statement.rules);
}

/** An unquoted list's values: its words, or runs of them where the provider rejects a word alone. */
function readWords(words: readonly string[], evidence: Evidence): Findings {
  const runsAround = (at: number): string[] =>
    Array.from(
      { length: LONGEST_PHRASE ** 2 },
      (_, i) => [at - (i % LONGEST_PHRASE), Math.floor(i / LONGEST_PHRASE) + 1] as const,
    )
      .filter(([start, length]) => start >= 0 && start + length > at)
      .map(([start, length]) => words.slice(start, start + length).join(" "));
  const candidates = words.map((word, at) =>
    word !== "" && evidence.rejects(word) ? runsAround(at) : [word],
  );
  const complete = candidates.every((runs) => runs[0] === "" || runs.some((run) => evidence.accepts(run)));
  const values = [...new Set(candidates.flat())].filter((value) => evidence.accepts(value));
  return { rules: complete ? [{ kind: "one-of", values }] : [], probes: candidates.flat() };
}

/** What a message leaves out and the accepted values show: whether case matters, and an ID's kind. */
function refine(rule: ValueRule, evidence: Evidence): ValueRule {
  if (rule.kind === "one-of") {
    const swapped = rule.values
      .map((value) => swapCase(String(value)))
      .filter((text) => !rule.values.includes(text));
    return swapped.some((text) => evidence.accepts(text)) ? { ...rule, ignoreCase: true } : rule;
  }
  if (rule.kind !== "format" || rule.format !== "azure-id" || rule.target) return rule;
  const ids = evidence.accepted.map(String).filter((id) => id.startsWith(`${AZURE_PROVIDER}/`));
  const types =
    ids.length === 1 ? ids[0]?.slice(AZURE_PROVIDER.length).match(/\w+(?=\/example)/g) : undefined;
  // Those parsers take the parts in any order, so only the last is sure to be there.
  const narrowed = { ...rule, target: types?.at(-1) };
  return types && evidence.consistent(narrowed) ? narrowed : rule;
}

/**
 * When any one of several validators would do, a provider reports them all, and none of them is a rule by
 * itself. One that is ever reported without a companion can't be such an alternative.
 */
function standsAlone(statement: Statement, evidence: Evidence): boolean {
  const key = keyOf(statement);
  const reports = evidence.rejections.map(({ statements }) => new Set(statements.map(keyOf)));
  const own = reports.filter((keys) => keys.has(key));
  if (own.some((keys) => keys.size === 1)) return true;
  const companions = [...new Set(own.flatMap((keys) => [...keys]))].filter((other) => other !== key);
  return companions.every((other) => reports.some((keys) => keys.has(other) && !keys.has(key)));
}

/** A stock validator is tested both ways even if another one rejects every value that was tried. */
function isSilenced(statement: Statement, rule: ValueRule, evidence: Evidence): boolean {
  if (rule.kind === "one-of" && rule.values.length === 0) return evidence.accepted.length === 0;
  return evidence.rejections.some(
    ({ value, statements }) =>
      passes(rule, value) && !statements.some((other) => keyOf(other) === keyOf(statement)),
  );
}

function alternatives(readings: readonly (readonly ValueRule[])[], evidence: Evidence): ValueRule[] {
  const isMet = (rule: ValueRule): boolean => evidence.accepted.some((value) => passes(rule, value));
  const met = readings.map((rules) => rules.filter(isMet));
  const all = met.flat();
  // Of a format and its narrower kinds, the widest comes first.
  const rules = all.filter((rule, i) =>
    all
      .slice(0, i)
      .every((earlier) => evidence.accepted.some((value) => passes(rule, value) && !passes(earlier, value))),
  );
  if (rules.length < 2 || met.some((each) => each.length === 0)) return [];
  return evidence.testedBothWays({ kind: "any-of", rules });
}

/** The rules that the provider's messages state, as far as its answers bear them out. */
export function statedRules(evidence: Evidence): Findings {
  const all = evidence.rejections.flatMap(({ statements }) => statements);
  const statements = [...new Map(all.map((statement) => [keyOf(statement), statement])).values()];
  const probes = all.flatMap((statement) => statement.probes);
  const { offersChoice } = evidence;
  const rules: ValueRule[] = [];
  const doubtful: ValueRule[][] = [];
  for (const statement of statements) {
    const listed = statement.words && readWords(statement.words, evidence);
    probes.push(...(listed?.probes ?? []));
    const readings = (listed ?? statement).rules.map((rule) => refine(rule, evidence));
    const isAlone = standsAlone(statement, evidence);
    const isSure = (rule: ValueRule): boolean =>
      isAlone && (statement.stock || rule.kind === "pattern" || !offersChoice);
    const kept = readings.filter(isSure).flatMap((rule) => {
      if (!statement.stock || !isSilenced(statement, rule, evidence)) return evidence.testedBothWays(rule);
      return evidence.consistent(rule) ?? [];
    });
    rules.push(...kept);
    if (kept.length === 0 && (readings.length > 0 || !isAlone)) doubtful.push(readings);
  }
  return { rules: [...rules, ...alternatives(doubtful, evidence)], probes };
}
