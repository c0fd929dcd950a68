import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { collectionNode, type Data, type DataNode } from "./data";
import { patchData } from "./patch";
import { decodeAround, mapTemplate, OPENING, type TextProblem } from "./template";

export type Parsed<Result> =
  | { readonly result: Result; readonly problem?: undefined }
  | { readonly result?: undefined; readonly problem: TextProblem };

export const MAX_DEPTH = 60;

const MESSAGES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: "A comma is missing before this.",
  ColonExpected: "A colon must follow the key.",
  PropertyNameExpected: "A key in double quotes must stand here. No comma may follow the last entry.",
  ValueExpected: "A value must stand here. No comma may follow the last item.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "The document goes on after its end.",
  InvalidCommentToken: "JSON has no comments.",
  InvalidSymbol: "Text must be in double quotes.",
  UnexpectedEndOfString: "This string has no closing quote.",
  InvalidEscapeCharacter: "This escape is not valid. Write a backslash as \\\\.",
};

/** JSON of the same length: each sequence becomes filler, with quotes if it stands outside a string. */
export function maskedJson(text: string): string {
  let inString = false;
  return mapTemplate(
    text,
    (plain) => {
      for (const [token] of plain.matchAll(/\\.|["\n]/g))
        inString = token === '"' ? !inString : inString && token !== "\n";
      return plain;
    },
    ({ length }) => (inString ? "x".repeat(length) : `"${"x".repeat(length - 2)}"`),
  );
}

function isTooDeep(json: string): boolean {
  let depth = 0;
  for (const [token] of json.matchAll(/"(?:[^"\\\n]|\\.)*"|[[\]{}]/g)) {
    if (token.length === 1) depth += "[{".includes(token) ? 1 : -1;
    if (depth > MAX_DEPTH) return true;
  }
  return false;
}

function nodeOf(text: string, { type, offset: start, length, children = [] }: Node): DataNode {
  const span = { start, end: start + length };
  if (type === "array")
    return collectionNode(
      "list",
      span,
      children.map((child) => nodeOf(text, child)).map((node) => ({ ...node, node })),
    );
  if (type === "object") {
    const members = children.flatMap((property) => {
      const [key, node] = (property.children ?? []).map((child) => nodeOf(text, child));
      if (!key || !node || !("text" in key.data)) return [];
      return {
        start: key.start,
        end: node.end,
        key: { start: key.start, end: key.end, text: key.data.text },
        node,
      };
    });
    return collectionNode("object", span, members);
  }
  const source = text.slice(span.start, span.end);
  const data: Data = source.startsWith('"')
    ? {
        kind: "string",
        text: mapTemplate(source.slice(1, -1), (plain) =>
          decodeAround(plain, OPENING, (part) => String(JSON.parse(`"${part}"`))),
        ),
      }
    : { kind: "literal", text: source };
  return { ...span, data, members: [] };
}

/** Reads JSON that may hold interpolations. */
export function parseJson(text: string): Parsed<DataNode> {
  const masked = maskedJson(text);
  if (isTooDeep(masked))
    return {
      problem: { severity: "error", message: `It is nested more than ${MAX_DEPTH} deep.`, start: 0, end: 1 },
    };
  const errors: ParseError[] = [];
  const tree = parseTree(masked, errors, { disallowComments: true });
  const [error] = errors;
  if (tree && !error) return { result: nodeOf(text, tree) };
  const { offset: start = 0, length = 0 } = error ?? {};
  const message = (error && MESSAGES[printParseErrorCode(error.error)]) ?? "This is not valid JSON.";
  return { problem: { severity: "error", message, start, end: start + length } };
}

function printString(text: string): string {
  return `"${mapTemplate(text, (plain) => JSON.stringify(plain).slice(1, -1))}"`;
}

const SHORT_LIST = 60;

/** With an empty `unit` it is all on one line. */
export function printJson(data: Data, indent = "", unit = "  "): string {
  if ("text" in data) return data.kind === "string" ? printString(data.text) : data.text;
  const print = (member: Data): string => printJson(member, indent + unit, unit);
  const [open, close, members] =
    data.kind === "list"
      ? ["[", "]", data.items.map(print)]
      : ["{", "}", data.entries.map(([key, value]) => `${printString(key)}: ${print(value)}`)];
  const inline = members.join(", ");
  const isShort = data.kind === "list" && inline.length <= SHORT_LIST && !inline.includes("\n");
  if (unit === "" || members.length === 0 || isShort) return open + inline + close;
  return `${open}\n${members.map((member) => indent + unit + member).join(",\n")}\n${indent}${close}`;
}

/** The text, changed as little as it takes to say `data`. */
export function patchJson(text: string, root: DataNode, data: Data): string {
  const unit = text.trim().includes("\n")
    ? (/\n([ \t]+)/.exec(text)?.[1] ?? "  ")
    : root.members.length > 0
      ? ""
      : "  ";
  const patched = patchData(text, root, data, {
    print: (value, indent) => printJson(value, indent, unit),
    printKey: printString,
    separator: ": ",
    commasOptional: false,
  });
  return text.slice(0, root.start) + patched + text.slice(root.end);
}
