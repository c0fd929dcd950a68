import type { Literal } from "./literal";
import { isIdentifier } from "./scanner";

/** An expression as source text. Only the functions below make one, so text can't pass for code. */
export interface Code {
  readonly source: string;
  /** Set for a plain string, which an edit may write as a heredoc instead. */
  readonly text?: string;
}

/** An object is a Map or, where the keys are our own, a record. */
export type Printable =
  Literal | readonly Printable[] | ReadonlyMap<string, Printable> | { readonly [key: string]: Printable };

const ESCAPES = new Map(Object.entries({ "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" }));
const LIST_WIDTH = 80;

/** Makes `${` and `%{` plain text. */
export function escapeSequences(text: string): string {
  return text.replace(/([$%])\{/g, "$1$1{");
}

export function quote(text: string): string {
  const escaped = escapeSequences(text).replace(/["\\\p{Cc}\u2028\u2029\uFEFF]|\p{Cs}/gu, (character) => {
    // Half a surrogate pair can't be stored as UTF-8.
    if (/\p{Cs}/u.test(character)) return "\uFFFD";
    return ESCAPES.get(character) ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
  return `"${escaped}"`;
}

export function printKey(key: string): string {
  // A first key `for` would start a for expression.
  return isIdentifier(key) && key !== "for" ? key : quote(key);
}

/** A value, with all its strings as plain text. */
export function literal(value: Printable): Code {
  if (typeof value === "string") return { source: quote(value), text: value };
  if (value === null || typeof value !== "object") return { source: String(value) };
  if (isList(value)) return list(value.map(literal));
  const entries = isMap(value) ? [...value] : Object.entries(value);
  return object(entries.map(([key, member]) => [key, literal(member)]));
}

/** A reference or any other expression, as written. An edit refuses one that doesn't parse. */
export function expression(source: string): Code {
  return { source: source.trim().replaceAll("\r\n", "\n") };
}

export function list(items: readonly Code[]): Code {
  const inline = `[${items.map((item) => item.source).join(", ")}]`;
  if (items.length < 2 || (inline.length <= LIST_WIDTH && !inline.includes("\n"))) return { source: inline };
  return { source: `[\n${items.map((item) => `${item.source},\n`).join("")}]` };
}

export function object(entries: readonly (readonly [string, Code])[]): Code {
  const lines = entries.map(([key, value]) => `${printKey(key)} = ${value.source}\n`);
  return { source: lines.length === 0 ? "{}" : `{\n${lines.join("")}}` };
}

/** A block of already printed lines. Indentation is left to `format`. */
export function printBlock(type: string, labels: readonly string[], lines: readonly string[]): string {
  const header = [type, ...labels.map(quote)].join(" ");
  return lines.length === 0 ? `${header} {}` : `${header} {\n${lines.join("\n")}\n}`;
}

function isList(value: Printable): value is readonly Printable[] {
  return Array.isArray(value);
}

function isMap(value: Printable): value is ReadonlyMap<string, Printable> {
  return value instanceof Map;
}
