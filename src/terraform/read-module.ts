import type { Segment, SyntaxFile } from "../hcl/ast";
import { countAtMost } from "../hcl/lines";
import { parseFile } from "../hcl/parse";
import { pushTo } from "./cache";
import { type Declaration, declarationsIn } from "./declarations";
import { newBlockId, Predecessors } from "./identity";
import { translateJson } from "./json-syntax";
import { isJsonFile, isOverrideFile, type ModuleFiles } from "./module-files";
import { indexBlocks } from "./outline";
import { isFetched } from "./paths";
import type { Block, Module, SourceFile } from "./types";

/** A declaration, or damaged text, that has yet to be matched with the blocks from before the edit. */
interface Slot {
  readonly segment: Segment;
  readonly offset: number;
  readonly declaration: Declaration | undefined;
  readonly json: Block["json"];
  /** The blocks that stood here before the edit: one, or all the entries of a `locals` block that is damaged now. */
  previous: Block[];
}

interface ParsedFile {
  readonly path: string;
  readonly text: string;
  readonly syntax: SyntaxFile;
  /** For the segments between those that are as they were, at the start and at the end. */
  readonly slots: readonly Slot[];
  /** The file before the edit, and the range of its blocks that the slots replace. */
  readonly replaces: { readonly file: SourceFile; readonly from: number; readonly to: number } | undefined;
}

/** Reads a folder's files. Whatever didn't change since `previous` is the same object as there. */
export function readModule(
  dir: string,
  listing: ModuleFiles,
  texts: ReadonlyMap<string, string>,
  previous: Module | undefined,
): Module {
  const oldFiles = new Map(previous?.files.map((file) => [file.path, file]));
  const parsed = listing.configuration.map((path) => {
    const text = texts.get(path) ?? "";
    const old = oldFiles.get(path);
    return old?.text === text ? old : readFile(path, text, old);
  });
  if (previous && isUnchanged(previous, listing, parsed)) return previous;
  if (previous) matchPreviousBlocks(previous, parsed);
  const numbers = new Map<string, number>();
  const files = parsed.map((file) => renumber("slots" in file ? finishFile(file) : file, numbers));
  // `flatMap` takes many times as long.
  const blocks = ([] as Block[]).concat(...files.map((file) => file.blocks));
  return {
    dir,
    dialect: listing.dialect,
    files,
    variableFiles: listing.variables,
    nearbyVariableFiles: listing.nearbyVariables,
    blocks,
    ...indexBlocks(blocks, previous),
    readOnly: isFetched(dir),
  };
}

function isUnchanged(
  previous: Module,
  listing: ModuleFiles,
  parsed: readonly (ParsedFile | SourceFile)[],
): boolean {
  const same = <T>(a: readonly T[], b: readonly T[]): boolean =>
    a.length === b.length && a.every((item, index) => item === b[index]);
  return (
    same(parsed, previous.files) &&
    same(listing.variables, previous.variableFiles) &&
    same(listing.nearbyVariables, previous.nearbyVariableFiles)
  );
}

function readFile(path: string, text: string, old: SourceFile | undefined): ParsedFile {
  const slots: Slot[] = [];
  const add = (segment: Segment, offset: number, json: Block["json"]): void => {
    const declarations = declarationsIn(segment);
    for (const declaration of declarations) slots.push({ segment, offset, declaration, json, previous: [] });
    if (segment.error && declarations.length === 0)
      slots.push({ segment, offset, declaration: undefined, json, previous: [] });
  };
  if (isJsonFile(path)) {
    const { blocks, errors } = translateJson(text);
    for (const { hcl, span, value } of blocks)
      for (const segment of parseFile(hcl).segments) add(segment, 0, { span, value });
    return { path, text, syntax: { text, segments: [], offsets: [], errors }, slots, replaces: undefined };
  }
  const syntax = parseFile(text, old?.syntax);
  const { head, tail } = sharedEnds(old?.syntax.segments ?? [], syntax.segments);
  for (let index = head; index < syntax.segments.length - tail; index++)
    add(syntax.segments[index] as Segment, syntax.offsets[index] ?? 0, undefined);
  const replaces = old && {
    file: old,
    from: blocksBefore(old, head),
    to: blocksBefore(old, old.syntax.segments.length - tail),
  };
  return { path, text, syntax, slots, replaces };
}

/** How many segments at the start, and how many others at the end, are the same objects. A damaged one never is. */
function sharedEnds(before: readonly Segment[], after: readonly Segment[]): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { head, tail };
}

function blocksBefore({ syntax, offsets }: SourceFile, segmentIndex: number): number {
  return countAtMost(offsets, (syntax.offsets[segmentIndex] ?? Infinity) - 1);
}

/** Matches slots with the previous version's blocks: by their text, then their address, then their order. */
function matchPreviousBlocks(previous: Module, parsed: readonly (ParsedFile | SourceFile)[]): void {
  const byPath = new Map(parsed.map((file) => [file.path, file]));
  const bySyntax = new Map<Block["syntax"], Block[]>();
  const stale = previous.files.flatMap(({ path, blocks }) => {
    const now = byPath.get(path);
    if (!now) return blocks;
    return "slots" in now ? blocks.slice(now.replaces?.from, now.replaces?.to) : [];
  });
  for (const block of stale.toReversed()) pushTo(bySyntax, block.syntax, block);

  let open: { slot: Slot; path: string }[] = [];
  for (const file of parsed) {
    for (const slot of "slots" in file ? file.slots : []) {
      const same = slot.declaration && bySyntax.get(slot.declaration.syntax)?.pop();
      if (same) slot.previous.push(same);
      else open.push({ slot, path: file.path });
    }
  }
  const predecessors = new Predecessors(stale.filter((block) => bySyntax.get(block.syntax)?.includes(block)));
  open = open.filter(({ slot }) => {
    const address = slot.declaration?.address;
    const block = address === undefined ? undefined : predecessors.takeByAddress(address);
    if (block) slot.previous.push(block);
    return !block;
  });
  for (const { slot, path } of open) slot.previous = takeInOrder(predecessors, slot, path);
}

function takeInOrder(predecessors: Predecessors, { segment, declaration }: Slot, path: string): Block[] {
  const first = predecessors.takeNextInFile(
    path,
    (block) =>
      segment.error !== undefined ||
      block.kind === declaration?.kind ||
      block.kind === "unknown" ||
      declaration?.kind === "unknown",
  );
  if (!first) return [];
  const taken = [first];
  while (segment.error) {
    const sibling = predecessors.takeNextInFile(path, (block) => block.segment === first.segment);
    if (!sibling) break;
    taken.push(sibling);
  }
  return taken;
}

function finishFile({ path, text, syntax, slots, replaces }: ParsedFile): SourceFile {
  const blocks: Block[] = [];
  const offsets: number[] = [];
  const override = isOverrideFile(path);
  for (const slot of slots) {
    for (const block of blocksAt(slot, path, override)) {
      blocks.push(block);
      offsets.push(slot.offset);
    }
  }
  if (!replaces) return { path, text, syntax, blocks, offsets };
  const { file: old, from, to } = replaces;
  const shift = text.length - old.text.length;
  const shifted = old.offsets.slice(to).map((offset) => offset + shift);
  return {
    path,
    text,
    syntax,
    blocks: old.blocks.slice(0, from).concat(blocks, old.blocks.slice(to)),
    offsets: old.offsets.slice(0, from).concat(offsets, shifted),
  };
}

function blocksAt({ segment, declaration, json, previous }: Slot, file: string, override: boolean): Block[] {
  const damaged = segment.error !== undefined;
  const [old] = previous;
  if (damaged && old)
    return previous.map((block) =>
      block.damaged && block.file === file ? block : { ...block, file, damaged },
    );
  if (!declaration) return [];
  if (old?.syntax === declaration.syntax && old.file === file && !old.damaged) return [old];
  return [
    {
      ...declaration,
      id: old?.id ?? newBlockId(),
      address: declaration.address ?? "",
      file,
      damaged,
      override,
      json,
    },
  ];
}

function numbered(block: Block, numbers: Map<string, number>): Block {
  if (block.name !== "" || block.kind === "provider" || block.kind === "terraform") return block;
  const number = numbers.get(block.type) ?? 0;
  numbers.set(block.type, number + 1);
  const address = `${block.type}.${number}`;
  return block.address === address ? block : { ...block, address };
}

/** An unnamed block's address changes when one is added or removed before it. */
function renumber(file: SourceFile, numbers: Map<string, number>): SourceFile {
  let blocks: Block[] | undefined;
  file.blocks.forEach((block, index) => {
    const renumbered = numbered(block, numbers);
    if (renumbered !== block) (blocks ??= [...file.blocks])[index] = renumbered;
  });
  return blocks ? { ...file, blocks } : file;
}
