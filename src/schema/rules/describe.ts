import { listOf } from "../list-of";
import type { ItemCount, ValueRule } from "../types";
import { FORMATS } from "./formats";
import { FORM_DESCRIPTIONS } from "./value-forms";

export const CHARACTER_CLASSES = {
  "lower-case letters": "abcdefghijklmnopqrstuvwxyz",
  capitals: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  digits: "0123456789",
} as const;

export const PUNCTUATION = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

const MOST_VALUES_SHOWN = 12;

function valueList(values: readonly (string | number)[]): string {
  const quoted = values.map((value) => JSON.stringify(value));
  return listOf(quoted, "or", MOST_VALUES_SHOWN);
}

function bounds({ min, max }: ItemCount): string {
  if (min === max) return `exactly ${min}`;
  if (min !== undefined && max !== undefined) return `between ${min} and ${max}`;
  return min === undefined ? `at most ${max}` : `at least ${min}`;
}

function characterNames(isListed: (character: string) => boolean): string[] {
  const classes = Object.entries(CHARACTER_CLASSES)
    .filter(([, members]) => isListed(members.charAt(0)))
    .map(([name]) => name);
  const named = classes[1] === "capitals" ? ["letters", ...classes.slice(2)] : classes;
  const marks = PUNCTUATION.trim().split("").filter(isListed).join(" ");
  return [...named, ...(isListed(" ") ? ["spaces"] : []), ...(marks ? [marks] : [])];
}

/** Names the allowed characters or the forbidden ones, whichever is shorter. */
function characterRequirement({
  place,
  allowed,
  noAccents,
}: Extract<ValueRule, { kind: "characters" }>): string {
  const verb = { any: "contain", inner: "contain", first: "start with", last: "end with" }[place];
  const good = characterNames((character) => allowed.includes(character));
  const bad = [
    ...(noAccents ? ["accents"] : []),
    ...characterNames((character) => !allowed.includes(character)),
  ];
  if (bad.join().length < good.join().length) return `not ${verb} ${listOf(bad, "or")}`;
  return verb === "contain"
    ? `contain only ${noAccents && /[aA]/.test(allowed) ? "unaccented " : ""}${listOf(good, "and")}`
    : `${verb} ${listOf(good, "or")}`;
}

function plainRequirement(rule: ValueRule): string {
  switch (rule.kind) {
    case "one-of":
      if (rule.values.length === 0) return "be left out: the provider sets it";
      return `be ${rule.values.length > 2 ? "one of " : ""}${valueList(rule.values)}`;
    case "none-of":
      return `not be ${valueList(rule.values)}`;
    case "range":
      return `be ${bounds(rule)}`;
    case "multiple":
      return rule.of === 1 ? "be a whole number" : `be a multiple of ${rule.of}`;
    case "length":
      return rule.min === 1 && rule.max === undefined ? "not be empty" : `be ${bounds(rule)} characters long`;
    case "not-blank":
      return "not be blank";
    case "prefix-length":
      return rule.min === rule.max
        ? `be a /${rule.min} range`
        : `be a range from /${rule.min} to /${rule.max} in size`;
    case "pattern":
      return rule.hint ? `follow the provider's rule (${rule.hint})` : `match the pattern ${rule.pattern}`;
    case "characters":
      return characterRequirement(rule);
    case "structured":
      return rule.example
        ? `have a form such as ${JSON.stringify(rule.example)}`
        : `follow the provider's rule (${rule.hint})`;
    case "format":
      return `be ${FORMATS[rule.format].describe(rule.target)}`;
    case "any-of":
      return rule.rules.map(plainRequirement).join(", or ");
  }
}

/** What a rule asks for, to follow a field's name: `must be between 1 and 3`. */
export function requirementOf(rule: ValueRule): string {
  const exceptions = rule.except?.filter((value) => value !== "") ?? [];
  const others = [
    ...(exceptions.length > 0 ? [valueList(exceptions)] : []),
    ...(rule.exceptForms ?? []).map((form) => FORM_DESCRIPTIONS[form]),
  ];
  return `must ${plainRequirement(rule)}${others.length > 0 ? `, or be ${listOf(others, "or")}` : ""}`;
}

/** The same for the number of items: `must have at least 2 items`. */
export function countDemandOf(count: ItemCount): string {
  return `must have ${bounds(count)} item${(count.max ?? count.min) === 1 ? "" : "s"}`;
}
