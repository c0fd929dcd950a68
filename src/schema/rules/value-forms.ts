import type { ValueForm } from "../types";

// A validator often accepts a second form of value beside its usual one, such as an ARN where a name also
// does. Rules that were inferred by probing record which forms were tested, and which ones passed.

/** The first pattern that matches decides. Text that matches none is a name. */
const FORM_PATTERNS: readonly (readonly [ValueForm, RegExp])[] = [
  ["empty", /^$/],
  ["arn", /^arn:/],
  ["url", /^[a-z][a-z\d+.-]*:\/\//i],
  ["number", /^[+-]?\d+(?:\.\d+)?$/],
  // A long run of lower-case letters is a name: Azure's storage accounts allow nothing else.
  ["keyword", /^(?![a-z]{17})[_$@]?[A-Za-z]+$|^\$?[A-Z][A-Z\d_-]*$|^[@*]$/],
  ["id", /^[a-z-]+-(?=[a-z]*\d)[a-z\d]{8,}$|^[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}$/],
  ["expression", /[{}()[\]<>$%]/],
  ["wildcard", /[*?]/],
  ["list", /[,;]./],
  ["path", /\/./],
  ["qualified", /[:@=|\\~+]./],
  ["dotted", /\../],
  ["phrase", /\s/],
];

export function formOf(value: string | number): ValueForm {
  return FORM_PATTERNS.find(([, pattern]) => pattern.test(String(value)))?.[0] ?? "name";
}

/** Each follows "or be" in a rule's description. */
export const FORM_DESCRIPTIONS: Readonly<Record<ValueForm, string>> = {
  empty: "empty",
  arn: "an ARN",
  url: "a URL",
  number: "a number",
  keyword: "a keyword",
  id: "an ID",
  expression: "a placeholder or an expression",
  wildcard: "a wildcard pattern",
  list: "a list of values",
  path: "a path",
  qualified: "a qualified name",
  dotted: "a name with dots",
  phrase: "text with spaces",
  name: "a name",
};
