/** Tells code from text in what is typed into a text field. Whatever is in doubt is text. */
import type { Expression } from "../../hcl/ast";
import { parseExpression } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { stringValue } from "../../hcl/literal";
import { type Code, expression, quote } from "../../hcl/print";
import { heredocOf } from "../../hcl/style";
import { isHeredoc, traversalOf, walkExpression } from "../../hcl/walk";
import { FUNCTION_NAMES } from "../../terraform/functions/names";
import { requirementsOf } from "../../terraform/providers/requirements";
import { iteratorOf } from "../../terraform/references";
import type { Block, Module } from "../../terraform/types";
import { groupOf } from "./sections";
import type { Field, Section } from "./types";

/** Where the text is typed. `field` is as it was before the typing began. */
export interface FieldInBlock {
  readonly module: Module;
  readonly block: Block;
  readonly field: Field;
}

const REFERABLE = new Set<Block["kind"]>(["resource", "data", "ephemeral", "module", "variable", "local"]);

function iteratorsAround({ parent, path }: Section): string[] {
  if (!parent) return [];
  const syntax = groupOf(parent, String(path.at(-2))).blocks[Number(path.at(-1))];
  return [...(syntax?.type === "dynamic" ? [iteratorOf(syntax)] : []), ...iteratorsAround(parent)];
}

/** The values that Terraform itself provides at a field. */
function builtInValues({ block, field }: FieldInBlock): string[] {
  const iterators = [
    ...iteratorsAround(field.section),
    ...(attributeOf(block.body, "for_each") ? ["each"] : []),
  ];
  return [
    "path.module",
    "path.root",
    "path.cwd",
    "terraform.workspace",
    ...iterators.flatMap((name) => [`${name}.key`, `${name}.value`]),
    ...(attributeOf(block.body, "count") ? ["count.index"] : []),
  ];
}

function isKnownFunction({ module }: FieldInBlock, name: string): boolean {
  const provider = /^provider::([\w-]+)::/.exec(name)?.[1];
  return provider ? requirementsOf(module).has(provider) : FUNCTION_NAMES.has(name.replace(/^core::/, ""));
}

interface NameUse {
  readonly isKnown: boolean;
  /** A word with no dot or parenthesis after it, which is never valid code. */
  readonly isBare: boolean;
}

/** The references and function calls in an expression, outermost first. */
function namesIn(top: Expression, place: FieldInBlock): NameUse[] {
  const uses: NameUse[] = [];
  const seen = new Set<Expression>();
  walkExpression(top, (node, bound) => {
    if (node.kind === "call") uses.push({ isKnown: isKnownFunction(place, node.name), isBare: false });
    const { root, steps } = traversalOf(node);
    if (root.kind !== "variable" || bound.has(root.name) || seen.has(root)) return;
    seen.add(root);
    const names = [root.name, ...steps.map((step) => (step.kind === "member" ? step.name : ""))];
    const address = names.slice(0, root.name === "data" || root.name === "ephemeral" ? 3 : 2).join(".");
    const kind = place.module.byAddress.get(address)?.kind;
    const isKnown = kind ? REFERABLE.has(kind) : builtInValues(place).includes(address);
    uses.push({ isKnown, isBare: steps.length === 0 });
  });
  return uses;
}

/** It refers to something or calls something, and all of that exists. `${1}` is left to regular expressions. */
function resolves(node: Expression, place: FieldInBlock): boolean {
  const uses = namesIn(node, place);
  return uses.length > 0 && uses.every(({ isKnown }) => isKnown);
}

function isWholeExpression(text: string, place: FieldInBlock): boolean {
  const node = parseExpression(text).expression;
  // The parser skips comments, and `var.a # b` would lose its end.
  if (!node || node.end - node.start < text.length) return false;
  const { root } = traversalOf(node);
  if (root.kind !== "call")
    return (root.kind === "variable" || root.kind === "template") && resolves(node, place);
  // A misspelt reference in a call is better shown as an error. `file(s)` and `max (2)` are prose.
  const isProse = text[root.name.length] !== "(" || namesIn(node, place).some(({ isBare }) => isBare);
  return isKnownFunction(place, root.name) && !isProse;
}

/** With these bounds, a long script costs time in proportion to its length. */
const MAX_INTERPOLATION_LENGTH = 500;
const MAX_INNER_BRACES = 8;

/** The `${…}` that starts at an offset, if it resolves. */
function interpolationAt(text: string, start: number, place: FieldInBlock): string | undefined {
  const rest = text.slice(start, start + MAX_INTERPOLATION_LENGTH);
  for (const { index } of [...rest.matchAll(/\}/g)].slice(0, MAX_INNER_BRACES)) {
    const source = rest.slice(0, index + 1);
    const template = parseExpression(`"${source}"`).expression;
    if (template) return resolves(template, place) ? source : undefined;
  }
  return undefined;
}

/** Stands for each interpolation while the text around it is escaped. It is a private-use character. */
const PLACEHOLDER = "\uE000";

function printTemplate(text: string, { section, collection, value, code }: Field): string {
  const indent = "  ".repeat(1 + section.path.filter((step) => typeof step === "number").length);
  const style = { lineEnd: section.source.text.includes("\r\n") ? "\r\n" : "\n", unit: "  " } as const;
  const old = value && isHeredoc(value) ? code : undefined;
  // A heredoc ends in a line end. In JSON that means nothing, and a policy stays readable.
  const lines = /^[{[][^]*\n[}\]]$/.test(text) ? `${text}\n` : text;
  return (collection ? undefined : heredocOf(lines, indent, style, old)) ?? quote(text);
}

/** Only the interpolations that resolve are code, so a policy may hold `${aws:username}` beside `${var.bucket}`. */
function templateOf(text: string, oldText: string, place: FieldInBlock): Code | undefined {
  if (text.includes(PLACEHOLDER)) return undefined;
  const interpolations: string[] = [];
  let marked = "";
  let end = 0;
  for (const { index } of text.matchAll(/(?<!\$)\$\{/g)) {
    const source = index < end ? undefined : interpolationAt(text, index, place);
    if (source === undefined || oldText.includes(source)) continue;
    interpolations.push(source);
    marked += text.slice(end, index) + PLACEHOLDER;
    end = index + source.length;
  }
  if (interpolations.length === 0) return undefined;
  const pieces = printTemplate(marked + text.slice(end), place.field).split(PLACEHOLDER);
  return expression(pieces.map((piece, index) => piece + (interpolations[index] ?? "")).join(""));
}

/** The address or the function that a text starts with. */
function leadingName(text: string): string | undefined {
  return /^[\w:]+(\.[\w-]+)?/.exec(text)?.[0];
}

/**
 * The code that a text stands for: a reference to something that exists, a call of a known function,
 * or a template whose interpolations resolve. What the file already held as text stays text.
 */
export function detectExpression(text: string, place: FieldInBlock): Code | undefined {
  const oldText = stringValue(place.field.value) ?? "";
  const trimmed = text.trim();
  if (!isWholeExpression(trimmed, place)) return templateOf(text, oldText, place);
  const wasText =
    isWholeExpression(oldText.trim(), place) && leadingName(oldText.trim()) === leadingName(trimmed);
  return wasText ? undefined : expression(trimmed);
}
