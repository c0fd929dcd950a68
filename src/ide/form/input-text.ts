import { stringValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { type Code, expression, literal } from "../../hcl/print";
import { describeRules } from "../../schema/rules/check";
import { valueChoices } from "../../schema/rules/suggestions";
import { typeLabel } from "../../terraform/values/cty";
import type { ScalarControl } from "./controls";
import type { Field } from "./types";
import type { Expression } from "../../hcl/ast";
import { traversalOf } from "../../hcl/walk";

export type ParsedInput =
  | { readonly kind: "empty" }
  | { readonly kind: "value"; readonly code: Code }
  /** It stays a draft. */
  | { readonly kind: "unfinished"; readonly problem: string };

const EXPECTED_INPUT = {
  number: "Enter a number or an expression.",
  bool: "Enter true, false or an expression.",
};

/** `ten` and `1.000.000` both parse: as a name, and as an index into a number. */
function isMistypedLiteral(parsed: Expression): boolean {
  const { root, steps } = traversalOf(parsed);
  return steps.length === 0 ? root.kind === "variable" : root.kind === "number";
}

/** What the text in a box stands for. For a text box, ask `detectExpression` first. */
export function parseInput(control: ScalarControl, text: string): ParsedInput {
  if (control === "text") return text === "" ? { kind: "empty" } : { kind: "value", code: literal(text) };
  if (text.trim() === "") return { kind: "empty" };
  const parsed = parseExpression(text);
  if (control !== "code" && (parsed.error || isMistypedLiteral(parsed.expression))) {
    return { kind: "unfinished", problem: EXPECTED_INPUT[control] };
  }
  if (parsed.error) return { kind: "unfinished", problem: parsed.error.detail };
  return { kind: "value", code: expression(text) };
}

/** A heredoc ends in a line end. Without one, typing on its last line would turn it into one long string. */
export function keepingHeredoc({ value }: Field, text: string): string {
  const isHeredoc = value?.kind === "template" && value.heredoc;
  return isHeredoc && text.includes("\n") && !text.endsWith("\n") ? `${text}\n` : text;
}

export function isBareName(text: string): boolean {
  return parseExpression(text).expression?.kind === "variable";
}

/** What a box shows for the field's value. */
export function textOf(control: ScalarControl, field: Field): string {
  return (control === "text" ? stringValue(field.value) : undefined) ?? outdent(field.code);
}

/** Says on one line what a variable, or an optional member of one, is while it is not set. */
export function defaultLabel({ schema: { fallback, sensitive } }: Field): string {
  const shown = stringValue(fallback?.expression) || fallback?.text.replaceAll(/\s+/g, " ");
  return `Default: ${sensitive ? "(sensitive value)" : shown}`;
}

const MUST_BE = "must be ";

/** What an empty box stands for, or asks for. */
export function placeholderOf(control: ScalarControl, field: Field): string {
  const { value, schema, collection, path } = field;
  if (value) return control === "text" ? '"" (empty text)' : "";
  if (collection) return typeof path.at(-1) === "number" ? "Add an item" : "Value";
  if (schema.fallback) return defaultLabel(field);
  if (control === "code") return schema.type === "dynamic" ? "Expression" : typeLabel(schema.type);
  const rules = valueChoices(schema) ? [] : describeRules(schema.rules ?? []);
  // The other rules are patterns and the provider's own words, which no box has room for.
  const asked = rules.find((rule) => rule.startsWith(MUST_BE))?.slice(MUST_BE.length);
  return asked ?? (control === "number" ? "number" : "");
}

/** Takes off the indentation that the last line has from its place in the file. */
export function outdent(code: string): string {
  const text = code.replaceAll("\r\n", "\n");
  // In a heredoc, white space at the start of a line is part of the value.
  if (text.includes("<<")) return text;
  const indent = /\n([ \t]*)[^\n]*$/.exec(text)?.[1] ?? "";
  return indent === "" ? text : text.replaceAll(`\n${indent}`, "\n");
}
