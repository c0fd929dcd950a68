import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { SyntaxProblem } from "../hcl/ast";
import { MAX_NESTING } from "../hcl/scanner";

const CAUSES = new Map([
  ["InvalidCommentToken", 'JSON has no comments. In a block, the key "//" can hold one.'],
  ["InvalidSymbol", "This is no JSON value. Text and keys are written in double quotes."],
]);

/** The tree of a JSON file of Terraform's, or else its first error. */
export function readJson(text: string): { root: Node | undefined; errors: SyntaxProblem[] } {
  if (nestingOf(text) > MAX_NESTING) {
    const detail = `Groundplan reads at most ${MAX_NESTING} levels of nesting.`;
    return { root: undefined, errors: [{ summary: "Nested too deeply", detail, start: 0, end: 1 }] };
  }
  const found: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, " "), found, { disallowComments: true });
  const [first] = found;
  if (!first && (root?.type === "object" || root?.type === "array")) return { root, errors: [] };
  const problem =
    first && text.trim() !== ""
      ? { detail: causeOf(first, text), start: first.offset, end: first.offset + first.length }
      : { detail: "The file must hold an object.", start: 0, end: text.length };
  return { root: undefined, errors: [{ summary: "Invalid JSON", ...problem }] };
}

function causeOf({ error, offset }: ParseError, text: string): string {
  if (/[}\]]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(","))
    return "JSON allows no comma after the last item.";
  const code = printParseErrorCode(error);
  return CAUSES.get(code) ?? `${code.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}.`;
}

function nestingOf(text: string): number {
  let depth = 0;
  let deepest = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === "{" || character === "[")) deepest = Math.max(deepest, ++depth);
    else if (!inString && (character === "}" || character === "]")) depth--;
  }
  return deepest;
}

export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
