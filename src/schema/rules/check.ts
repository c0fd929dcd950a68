import { parseCidr } from "../ip";
import type { ValueRule } from "../types";
import { requirementOf } from "./describe";
import { FORMATS } from "./formats";
import { formOf } from "./value-forms";

export interface RuleFailure {
  /** What is allowed, to follow the field's name: `must be between 1 and 3`. */
  readonly message: string;
  /** The values to choose from, for "did you mean". */
  readonly allowed?: readonly (string | number)[] | undefined;
  /** False if the rule was inferred and never probed with such a value, so the provider may accept it. */
  readonly certain: boolean;
}

type RuleOf<Kind extends ValueRule["kind"]> = Extract<ValueRule, { kind: Kind }>;

/** JavaScript's matcher backtracks where Go's doesn't, so a longer text could stall the page. */
const LONGEST_MATCHED = 2048;

const compiled = new WeakMap<ValueRule, RegExp>();

function matches(rule: RuleOf<"pattern">, text: string): boolean {
  const pattern = compiled.get(rule) ?? new RegExp(rule.pattern, rule.ignoreCase ? "iu" : "u");
  compiled.set(rule, pattern);
  return text.length > LONGEST_MATCHED || pattern.test(text);
}

function isListed({ values, ignoreCase }: RuleOf<"one-of">, value: string | number): boolean {
  if (!ignoreCase) return values.includes(value);
  const lower = String(value).toLowerCase();
  return values.some((allowed) => String(allowed).toLowerCase() === lower);
}

/** Some validators count bytes and some count characters; a text fails only if it does both ways. */
function hasLength({ min = 0, max = Infinity }: RuleOf<"length">, text: string): boolean {
  const isShort = text.length < min && new TextEncoder().encode(text).length < min;
  return !isShort && (text.length <= max || Array.from(text).length <= max);
}

function hasCharacters({ place, allowed, noAccents }: RuleOf<"characters">, text: string): boolean {
  const part = { any: text, inner: text.slice(1, -1), first: text.slice(0, 1), last: text.slice(-1) }[place];
  if (noAccents && /[À-ÖØ-öø-ž]/.test(part)) return false;
  return (part.match(/[ -~]/g) ?? []).every((character) => allowed.includes(character));
}

export function passes(rule: ValueRule, value: string | number): boolean {
  if (rule.except?.includes(value) || rule.exceptForms?.includes(formOf(value))) return true;
  const text = String(value);
  switch (rule.kind) {
    case "one-of":
      return isListed(rule, value);
    case "none-of":
      return !rule.values.includes(value);
    case "range":
      // A provider may keep a number in a string; text that is no number is for another rule to check.
      return !(Number(value) < (rule.min ?? -Infinity) || Number(value) > (rule.max ?? Infinity));
    case "multiple":
      return !(Math.abs(Number(value) % rule.of) > 0);
    case "length":
      return hasLength(rule, text);
    case "not-blank":
      return text.trim() !== "";
    case "prefix-length": {
      const prefix = parseCidr(text)?.prefix ?? rule.min;
      return prefix >= rule.min && prefix <= rule.max;
    }
    case "pattern":
      return matches(rule, text);
    case "characters":
      return hasCharacters(rule, text);
    case "structured":
      return rule.needs.split("").some((character) => text.includes(character));
    case "format":
      return FORMATS[rule.format].test(text, rule.target);
    case "any-of":
      return rule.rules.some((alternative) => passes(alternative, value));
  }
}

/** The values that rules name, whether or not they allow others too. */
export function namedValues(rules: readonly ValueRule[]): (string | number)[] {
  return rules.flatMap((rule) => {
    if (rule.kind === "any-of") return namedValues(rule.rules);
    return rule.kind === "one-of" ? rule.values : [];
  });
}

/** A rule that a known value breaks, a certain one if possible. Convert it to the attribute's type first. */
export function checkValue(rules: readonly ValueRule[], value: string | number): RuleFailure | undefined {
  const isCertain = ({ probedForms }: ValueRule): boolean => probedForms?.includes(formOf(value)) ?? true;
  const failed = rules.filter((rule) => !passes(rule, value));
  const broken = failed.find(isCertain) ?? failed[0];
  if (!broken) return undefined;
  const allowed = namedValues([broken]);
  return {
    message: requirementOf(broken),
    allowed: allowed.length > 0 ? allowed : undefined,
    certain: isCertain(broken),
  };
}

/** What the rules ask for, to show beside a field before it is filled. Obvious ones are left out. */
export function describeRules(rules: readonly ValueRule[]): string[] {
  return rules
    .map(requirementOf)
    .filter((requirement) => !/^must (?:not be (?:blank|empty)|be a whole number)$/.test(requirement));
}
