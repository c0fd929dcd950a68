/** Cuts HCL into whole lines by block and argument, and finds the same block or argument in two versions. */
import type { Item, ObjectItem, Span } from "../../hcl/ast";
import { type Commented, endOfLine, linesOf, startsLine } from "../../hcl/comments";
import { format } from "../../hcl/format";
import { lineStart } from "../../hcl/lines";
import { stringValue } from "../../hcl/literal";
import { parseBody, tokenize } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { pushTo } from "../../terraform/cache";

/** A block, an argument, a map's item, or a comment that belongs to none of them. */
export interface Chunk {
  readonly kind: "block" | "argument" | "comment";
  /** The argument's name, or the block's header: `resource "aws_vpc" "main"`. */
  readonly name: string;
  /** What stays of the name when a block is renamed. */
  readonly type: string;
  /** A body may hold only one chunk of this name. */
  readonly isUnique: boolean;
  /** The blank lines before it. */
  readonly gap: string;
  /** The comment lines directly above it. */
  readonly comments: string;
  readonly text: string;
  /** The same text, cut further, if it is a block or a map with one item on each line. */
  readonly split: () => Chunks | undefined;
}

export interface Chunks {
  /** Up to the end of the line with the opening brace. Empty for a file. */
  readonly head: string;
  readonly chunks: readonly Chunk[];
  /** Any blank lines after the last chunk, and the line with the closing brace. */
  readonly tail: string;
}

/** Nothing if the text has a syntax error. */
export function splitFile(text: string): Chunks | undefined {
  const { body, comments, errors } = parseBody(text);
  return errors.length > 0 ? undefined : splitItems({ text, comments }, body.items, body, true);
}

export function wholeText({ gap, comments, text }: Chunk): string {
  return gap + comments + text;
}

type AnyItem = Item | ObjectItem;

function splitItems(
  source: Commented,
  items: readonly AnyItem[],
  within: Span,
  isTopLevel: boolean,
): Chunks | undefined {
  const { text } = source;
  const chunks: Chunk[] = [];
  let at = within.start;
  /** Adds any comment before an offset as a chunk of its own, and gives the blank lines that are left. */
  const gapBefore = (end: number): string => {
    const between = text.slice(at, end);
    const first = between.search(/\S/);
    if (first < 0) return between;
    const from = lineStart(between, first);
    const to = between.indexOf("\n", between.trimEnd().length) + 1 || between.length;
    chunks.push(commentChunk(between.slice(0, from), between.slice(from, to)));
    return between.slice(to);
  };
  for (const item of items) {
    const lines = linesOf(source, item);
    if (!lines || lines.start < at) return undefined;
    const own = { start: lineStart(text, item.start), end: lines.end };
    const gap = gapBefore(lines.start);
    chunks.push({
      ...identify(text, item, isTopLevel),
      gap,
      comments: text.slice(lines.start, own.start),
      text: text.slice(own.start, own.end),
      split: () => splitItem(source, item, own),
    });
    at = lines.end;
  }
  const tail = gapBefore(within.end);
  return { head: text.slice(0, isTopLevel ? within.start : 0), chunks, tail };
}

function commentChunk(gap: string, text: string): Chunk {
  const name = "A comment";
  return {
    kind: "comment",
    name,
    type: name,
    isUnique: false,
    gap,
    comments: "",
    text,
    split: () => undefined,
  };
}

function splitItem(source: Commented, item: AnyItem, own: Span): Chunks | undefined {
  const { text } = source;
  const inner = betweenBraces(item);
  const start = inner && endOfLine(text, { start: inner.start, end: inner.start });
  if (!inner || start === undefined || !startsLine(text, inner.end)) return undefined;
  const end = lineStart(text, inner.end);
  const split = splitItems(source, inner.items, { start, end }, false);
  return (
    split && { ...split, head: text.slice(own.start, start), tail: split.tail + text.slice(end, own.end) }
  );
}

function betweenBraces(item: AnyItem): (Span & { readonly items: readonly AnyItem[] }) | undefined {
  if ("body" in item) return item.body;
  const { value } = item;
  return value.kind === "object"
    ? { start: value.start + 1, end: value.end - 1, items: value.items }
    : undefined;
}

type Identity = Pick<Chunk, "kind" | "name" | "type" | "isUnique">;

function identify(text: string, item: AnyItem, isTopLevel: boolean): Identity {
  if (!("body" in item)) {
    const name =
      "key" in item ? (stringValue(item.key) ?? text.slice(item.key.start, item.key.end)) : item.name;
    return { kind: "argument", name, type: name, isUnique: true };
  }
  const words = [item.type, ...item.labels.map(({ value }) => JSON.stringify(value))];
  const alias = item.type === "provider" ? stringValue(attributeOf(item.body, "alias")?.value) : undefined;
  const isNamed = isTopLevel && item.labels.length > 0;
  return {
    kind: "block",
    name: words.join(" ") + (alias === undefined ? "" : ` (${alias})`),
    type: (isNamed && item.type !== "provider" ? words.slice(0, -1) : words).join(" "),
    isUnique: isNamed || item.type === "lifecycle",
  };
}

/** Adding an argument realigns its neighbours' `=` signs, which is no change to them. */
export function isSameCode(a: string, b: string): boolean {
  return a === b || normalised(a) === normalised(b);
}

function normalised(text: string): string {
  const lines = text.replaceAll("\r\n", "\n");
  // An item with a quoted key or a comma is valid only inside a map.
  return format(tokenize(lines) ? lines : `a = {\n${lines}}\n`);
}

/** A renamed block is told from a new one of the same type by keeping this share of its lines. */
const RENAME_SIMILARITY = 0.75;
/** Comparing every pair is quadratic, so past this many pairs blocks count as deleted and added. */
const MAX_COMPARISONS = 40_000;

/** For each chunk of `after` that was already in `before`, the chunk that it was. */
export function matchChunks(before: readonly Chunk[], after: readonly Chunk[]): Map<Chunk, Chunk> {
  const matches = new Map<Chunk, Chunk>();
  const matched = new Set<Chunk>();
  const pair = (old: Chunk | undefined, chunk: Chunk | undefined): void => {
    if (!old || !chunk || matched.has(old) || matches.has(chunk)) return;
    matches.set(chunk, old);
    matched.add(old);
  };
  /** The chunks that are still unmatched, old and new, grouped by a key. */
  const groupsBy = (keyOf: (chunk: Chunk) => string): [old: Chunk[], added: Chunk[]][] => {
    const [old, added] = [new Map<string, Chunk[]>(), new Map<string, Chunk[]>()];
    for (const chunk of before) if (!matched.has(chunk)) pushTo(old, chunk.kind + keyOf(chunk), chunk);
    for (const chunk of after) if (!matches.has(chunk)) pushTo(added, chunk.kind + keyOf(chunk), chunk);
    return Array.from(old, ([key, chunks]) => [chunks, added.get(key) ?? []]);
  };

  for (const [old, added] of groupsBy((chunk) => (chunk.isUnique ? chunk.name : chunk.text)))
    old.forEach((chunk, index) => pair(chunk, added[index]));
  for (const [old, added] of groupsBy((chunk) => chunk.type)) {
    if (old.length * added.length > MAX_COMPARISONS) continue;
    for (const candidate of mostSimilarFirst(old, added)) pair(...candidate);
  }
  // One block of a type before and one after are the same block, however much of it has changed.
  for (const [old, added] of groupsBy((chunk) => chunk.name))
    if (old.length === 1 && added.length === 1) pair(old[0], added[0]);
  return matches;
}

function mostSimilarFirst(old: readonly Chunk[], added: readonly Chunk[]): [Chunk, Chunk][] {
  const addedLines = added.map((chunk) => ({ chunk, lines: contentLines(chunk) }));
  return old
    .flatMap((before) => {
      const oldLines = contentLines(before);
      return addedLines.map(({ chunk: after, lines }) => {
        const shared = [...lines].filter((line) => oldLines.has(line)).length;
        return { before, after, score: shared / Math.max(lines.size, oldLines.size, 1) };
      });
    })
    .filter(({ before, after, score }) =>
      before.name === after.name ? score > 0 : score >= RENAME_SIMILARITY,
    )
    .sort((a, b) => b.score - a.score)
    .map(({ before, after }) => [before, after]);
}

/** Without white space, a block's header and lines that hold only brackets. */
function contentLines({ kind, text }: Chunk): Set<string> {
  const content = kind === "block" ? text.slice(text.indexOf("{")) : text;
  return new Set(content.replace(/[ \t\r]/g, "").match(/^.*[^\n()[\]{},].*$/gm));
}
