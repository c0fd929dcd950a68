/** Merges two edited versions of a file: by block and argument where it is HCL, and otherwise by line. */
import { diff3Merge } from "node-diff3";
import { format } from "../../hcl/format";
import { parseFile } from "../../hcl/parse";
import { pushTo } from "../../terraform/cache";
import { type Chunk, type Chunks, isSameCode, matchChunks, splitFile } from "./chunks";

export interface Versions<T> {
  /** What both sides started from. */
  readonly base: T;
  readonly mine: T;
  readonly theirs: T;
}

/** Something that both sides changed. A side that deleted it has an empty text. */
export interface Conflict {
  /** The names that lead to it, from the top-level block on. Empty in a merge by line. */
  readonly path: readonly string[];
  readonly mine: string;
  readonly theirs: string;
  /** Each side added a nested block of one type, and only its schema tells whether two are allowed. */
  readonly canKeepBoth?: boolean;
}

export interface Merge {
  readonly conflicts: readonly Conflict[];
  /** The merged file, with the given text in the place of each conflict. */
  readonly text: (resolve: (conflict: Conflict, index: number) => string) => string;
}

type Part = string | Conflict;

export function mergeTexts(path: string, given: Versions<string>): Merge {
  const forms = mapVersions(given, formOf);
  const texts = mapVersions(given, inPlainForm);
  const files = path.endsWith(".json") ? undefined : splitAll(texts, splitFile);
  const parts = files ? mergeChunks(files, []) : mergeLines(texts);
  const conflicts = parts.filter((part) => typeof part !== "string");
  const isFormatted = files && [texts.mine, texts.theirs].every((text) => format(text) === text);
  const wanted = (key: keyof Form): boolean => pick(mapVersions(forms, (form) => form[key]));
  return {
    conflicts,
    text(resolve) {
      let index = 0;
      let text = parts.map((part) => (typeof part === "string" ? part : resolve(part, index++))).join("");
      if (isFormatted) text = format(text);
      if (wanted("lacksFinalNewline")) text = text.replace(/\r?\n$/, "");
      if (wanted("isCrlf")) text = text.replace(/\r?\n/g, "\r\n");
      return wanted("hasMark") ? `\uFEFF${text}` : text;
    },
  };
}

/** How a file is saved. It is merged apart from the content, so that a change of line ends conflicts with nothing. */
interface Form {
  readonly hasMark: boolean;
  readonly isCrlf: boolean;
  readonly lacksFinalNewline: boolean;
}

function formOf(text: string): Form {
  return {
    hasMark: text.startsWith("\uFEFF"),
    isCrlf: text.includes("\r\n") && !/(?<!\r)\n/.test(text),
    lacksFinalNewline: /[^\n\uFEFF]/.test(text.slice(-1)),
  };
}

function inPlainForm(text: string): string {
  const { hasMark, isCrlf, lacksFinalNewline } = formOf(text);
  const content = text.slice(hasMark ? 1 : 0) + (lacksFinalNewline ? "\n" : "");
  return isCrlf ? content.replaceAll("\r\n", "\n") : content;
}

export function mapVersions<T, U>({ base, mine, theirs }: Versions<T>, map: (value: T) => U): Versions<U> {
  return { base: map(base), mine: map(mine), theirs: map(theirs) };
}

/** The side that changed, or mine if both did. For what is not worth a question. */
function pick<T>({ base, mine, theirs }: Versions<T>): T {
  return mine === base ? theirs : mine;
}

function splitAll<T>(
  versions: Versions<T>,
  split: (value: T) => Chunks | undefined,
): Versions<Chunks> | undefined {
  const { base, mine, theirs } = mapVersions(versions, split);
  return base && mine && theirs && { base, mine, theirs };
}

/** Changes to the same or to neighbouring lines conflict, as in git. */
export function mergeLines(texts: Versions<string>): Part[] {
  const { base, mine, theirs } = mapVersions(texts, (text) => (text === "" ? [] : text.split(/(?<=\n)/)));
  return diff3Merge(mine, base, theirs).map(({ ok = [], conflict }) =>
    conflict ? { path: [], mine: conflict.a.join(""), theirs: conflict.b.join("") } : ok.join(""),
  );
}

/** The merged text, unless both sides changed more than white space, and differently. */
function oneSided(texts: Versions<string>): string | undefined {
  const { base, mine, theirs } = texts;
  if (mine === base || theirs === base || isSameCode(mine, theirs)) return pick(texts);
  if (isSameCode(mine, base)) return theirs;
  return isSameCode(theirs, base) ? mine : undefined;
}

/** Text that can't be cut further: a comment, a header, or a value such as a list or a heredoc. */
function mergeLeaf(texts: Versions<string>, path: readonly string[]): Part {
  const simple = oneSided(texts);
  if (simple !== undefined) return simple;
  const parts = mergeLines(texts);
  const merged = parts.every((part) => typeof part === "string") ? parts.join("") : undefined;
  // Lines that merge can still break a value, as when each side adds to a list that had no comma.
  const isUsable = merged !== undefined && (hasErrors(texts.mine) || !hasErrors(merged));
  return isUsable ? merged : { path, mine: texts.mine, theirs: texts.theirs };
}

function hasErrors(text: string): boolean {
  return parseFile(text).errors.length > 0;
}

/** One block or argument in each version that has it. */
type Row = { -readonly [Side in keyof Versions<Chunk>]?: Chunk | undefined };

function mergeChunks(versions: Versions<Chunks>, path: readonly string[]): Part[] {
  const lists = mapVersions(versions, ({ chunks }) => chunks);
  const parts: Part[] = [
    mergeLeaf(
      mapVersions(versions, ({ head }) => head),
      path,
    ),
  ];
  for (const row of alignRows(lists, path.length === 0)) {
    const merged = mergeRow(row, path);
    if (merged.length === 0) continue;
    const gap =
      parts.length === 1 ? pick(mapVersions(lists, ([first]) => first?.gap ?? "")) : gapOf(row, lists);
    const [first] = merged;
    // The blank line before something that one side deleted goes with it.
    if (typeof first === "object" && !(row.mine && row.theirs))
      parts.push({
        ...first,
        mine: first.mine && gap + first.mine,
        theirs: first.theirs && gap + first.theirs,
      });
    else for (const part of [gap, ...merged]) parts.push(part);
  }
  const tails = mapVersions(versions, ({ tail }) => tail);
  return [...parts, path.length === 0 ? pick(tails) : mergeLeaf(tails, path)];
}

/** A chunk that came first in its version had no need of a blank line, and may need one now. */
function gapOf(row: Row, lists: Versions<readonly Chunk[]>): string {
  const [base, mine, theirs] = (["base", "mine", "theirs"] as const).map((side) =>
    row[side] === lists[side][0] ? undefined : row[side]?.gap,
  );
  const usual = (row.mine ?? row.theirs)?.kind === "argument" ? "" : "\n";
  return pick({ base, mine, theirs }) ?? mine ?? theirs ?? usual;
}

function mergeRow({ base, mine, theirs }: Row, parentPath: readonly string[]): Part[] {
  const present = mine ?? theirs;
  if (!present) return [];
  const path = [...parentPath, present.name];
  const texts = mapVersions({ base, mine, theirs }, (chunk) => (chunk ? chunk.comments + chunk.text : ""));
  const simple = oneSided(texts);
  if (simple !== undefined) return simple === "" ? [] : [simple];

  const whole: Conflict = { path, mine: texts.mine, theirs: texts.theirs };
  if (!mine || !theirs) return [whole];
  // Two new resources with one name are two resources, but a new `tags` or `lifecycle` on each side is one.
  if (!base && mine.kind === "block" && (parentPath.length === 0 || !mine.isUnique))
    return [{ ...whole, canKeepBoth: !mine.isUnique }];
  const chunks = { base, mine, theirs };
  const comments = mergeLeaf(
    mapVersions(chunks, (chunk) => chunk?.comments ?? ""),
    path,
  );
  const inner = splitAll(chunks, (chunk) => (chunk ? chunk.split() : EMPTY));
  if (inner) return [comments, ...mergeChunks(inner, path)];
  return [
    comments,
    mergeLeaf(
      mapVersions(chunks, (chunk) => chunk?.text ?? ""),
      path,
    ),
  ];
}

const EMPTY: Chunks = { head: "", chunks: [], tail: "" };

/** Every chunk of either side, with its counterparts, in the order of the merged text. */
function alignRows(lists: Versions<readonly Chunk[]>, isTopLevel: boolean): Row[] {
  const baseRows = new Map(lists.base.map((base): [Chunk, Row] => [base, { base }]));
  const additionKey = additionKeys(lists, isTopLevel);
  const addedByThem = new Map<string, Row[]>();
  const rowsOf = (side: "mine" | "theirs"): Row[] => {
    const matches = matchChunks(lists.base, lists[side]);
    return lists[side].map((chunk) => {
      const base = matches.get(chunk);
      const sameAddition =
        !base && side === "mine" ? addedByThem.get(additionKey(chunk))?.shift() : undefined;
      const row = (base && baseRows.get(base)) ?? sameAddition ?? {};
      if (!base && side === "theirs") pushTo(addedByThem, additionKey(chunk), row);
      row[side] = chunk;
      return row;
    });
  };
  const theirs = rowsOf("theirs");
  const mine = rowsOf("mine");
  return keepsOrder(mine, lists.base) ? interleave(theirs, mine) : interleave(mine, theirs);
}

/** Chunks that both sides added are the same one if they have the same key. */
function additionKeys(lists: Versions<readonly Chunk[]>, isTopLevel: boolean): (chunk: Chunk) => string {
  const repeated = new Set<string>();
  for (const chunks of [lists.base, lists.mine, lists.theirs]) {
    const seen = new Set<string>();
    for (const { name } of chunks) (seen.has(name) ? repeated : seen).add(name);
  }
  return ({ kind, name, isUnique, text }) => {
    const mayRepeat = !isUnique && (isTopLevel || kind === "comment" || repeated.has(name));
    return kind + (mayRepeat ? text : name);
  };
}

function keepsOrder(rows: readonly Row[], base: readonly Chunk[]): boolean {
  const kept = rows.flatMap((row) => row.base ?? []);
  const isKept = new Set(kept);
  return base.filter((chunk) => isKept.has(chunk)).every((chunk, index) => chunk === kept[index]);
}

/** Keeps the order of `leading`. A row that only `other` has comes after its neighbour, and any additions there. */
function interleave(leading: readonly Row[], other: readonly Row[]): Row[] {
  const isLeading = new Set(leading);
  const followers = new Map<Row | undefined, Row[]>();
  let previous: Row | undefined;
  for (const row of other) {
    if (isLeading.has(row)) previous = row;
    else pushTo(followers, previous, row);
  }
  const groups: Row[][] = [];
  let waiting = followers.get(undefined) ?? [];
  for (const row of leading) {
    if (row.base || (row.mine && row.theirs)) {
      groups.push(waiting);
      waiting = followers.get(row) ?? [];
    }
    groups.push([row]);
  }
  return [...groups, waiting].flat();
}
