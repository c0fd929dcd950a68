import { type Node, parseTree } from "jsonc-parser";
import { MAX_DEPTH } from "../values/budget";
import { giveUp, reject } from "../values/fault";
import { formatFloat, parseDecimal } from "../values/float";
import { StringBuilder } from "../values/partial-string";
import {
  bool,
  isKnown,
  typeOf,
  isMapping,
  isSequence,
  NULL,
  number,
  object,
  sortedEntries,
  string,
  tuple,
  type Value,
} from "../values/value";

/** Go escapes what would be unsafe in HTML. */
export function quoteJson(text: string): string {
  return JSON.stringify(text).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function encodeJson(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(encodeJson).join(",")}]`;
  if (isMapping(value)) {
    const members = sortedEntries(value).map(([key, item]) => `${quoteJson(key)}:${encodeJson(item)}`);
    return `{${members.join(",")}}`;
  }
  if (value.kind === "string") return quoteJson(value.value);
  if (value.kind === "number") return formatFloat(value.value);
  return value.kind === "bool" ? String(value.value) : "null";
}

/** The JSON of a value, as a string that keeps its known pieces if some of the value is unknown. */
export function encodePartialJson(top: Value): Value {
  const result = new StringBuilder();
  const addAll = (brackets: string, parts: readonly (readonly [string, Value])[]): void => {
    result.addText(brackets.charAt(0));
    parts.forEach(([label, part], index) => {
      result.addText(`${index > 0 ? "," : ""}${label}`);
      add(part);
    });
    result.addText(brackets.charAt(1));
  };
  const add = (value: Value): void => {
    if (isKnown(value)) return result.addText(encodeJson(value).normalize());
    if (isSequence(value))
      return addAll(
        "[]",
        value.items.map((item) => ["", item]),
      );
    if (isMapping(value))
      return addAll(
        "{}",
        sortedEntries(value).map(([key, item]) => [`${quoteJson(key)}:`, item]),
      );
    const quote = typeOf(value) === "string" ? '"' : "";
    result.addText(quote);
    result.add(value, (text) => quoteJson(text).slice(1, -1));
    result.addText(quote);
  };
  add(top);
  return result.build();
}

/** Parsers that recurse overflow the stack on text that is nothing but brackets. */
export function requireShallow(text: string): void {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = Math.max(0, depth + (bracket === "[" || bracket === "{" ? 1 : -1));
    if (depth > MAX_DEPTH) giveUp();
  }
}

/** From the syntax tree, because `JSON.parse` rounds numbers to doubles. */
function valueOf(node: Node | undefined, text: string): Value {
  const children = node?.children ?? [];
  switch (node?.type) {
    case "object": {
      const members = children.map(
        ({ children: [key, value] = [] }) => [String(key?.value).normalize(), valueOf(value, text)] as const,
      );
      const result = object(members);
      return result.entries.size === members.length ? result : giveUp();
    }
    case "array":
      return tuple(children.map((child) => valueOf(child, text)));
    case "string":
      return string(String(node.value));
    case "number":
      return number(parseDecimal(text.slice(node.offset, node.offset + node.length)) ?? giveUp());
    case "boolean":
      return bool(node.value === true);
    default:
      return NULL;
  }
}

export function decodeJson(text: string): Value {
  requireShallow(text);
  const root = parseTree(text);
  const end = root ? root.offset + root.length : 0;
  try {
    // Go's decoder takes a closing bracket after the value for the end of the text.
    JSON.parse(/^[ \t\r\n]*[\]}]/.test(text.slice(end)) ? text.slice(0, end) : text);
  } catch {
    reject("the text is not valid JSON.");
  }
  return valueOf(root, text);
}
