import type { Segment, SyntaxFile } from "../hcl/ast";
import { parseFile } from "../hcl/parse";
import { pushTo } from "./cache";
import { type Declaration, declarationsIn } from "./declarations";
import { newBlockId, Predecessors } from "./identity";
import { translateJson } from "./json-syntax";
import { isJsonFile, isOverrideFile, type ModuleFiles } from "./module-files";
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
  readonly slots: readonly Slot[];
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
  const files = parsed.map((file) => ("slots" in file ? finishFile(file, numbers) : renumber(file, numbers)));
  const blocks = files.flatMap((file) => file.blocks);
  return {
    dir,
    dialect: listing.dialect,
    files,
    variableFiles: listing.variables,
    nearbyVariableFiles: listing.nearbyVariables,
    blocks,
    ...indexBlocks(blocks),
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
    return { path, text, syntax: { text, segments: [], offsets: [], errors }, slots };
  }
  const syntax = parseFile(text, old?.syntax);
  syntax.segments.forEach((segment, index) => add(segment, syntax.offsets[index] ?? 0, undefined));
  return { path, text, syntax, slots };
}

/** Matches slots with the previous version's blocks: by their text, then their address, then their order. */
function matchPreviousBlocks(previous: Module, parsed: readonly (ParsedFile | SourceFile)[]): void {
  const kept = new Set(parsed);
  const bySyntax = new Map<Block["syntax"], Block[]>();
  const stale = previous.files.flatMap((file) => (kept.has(file) ? [] : file.blocks));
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

function finishFile({ path, text, syntax, slots }: ParsedFile, numbers: Map<string, number>): SourceFile {
  const blocks: Block[] = [];
  const offsets: number[] = [];
  const override = isOverrideFile(path);
  for (const slot of slots) {
    for (const block of blocksAt(slot, path, override)) {
      blocks.push(numbered(block, numbers));
      offsets.push(slot.offset);
    }
  }
  return { path, text, syntax, blocks, offsets };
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

/** An unnamed block's address changes when an earlier file gains or loses one. */
function renumber(file: SourceFile, numbers: Map<string, number>): SourceFile {
  const blocks = file.blocks.map((block) => numbered(block, numbers));
  return blocks.every((block, index) => block === file.blocks[index]) ? file : { ...file, blocks };
}

function indexBlocks(blocks: readonly Block[]): Pick<Module, "byId" | "byAddress" | "overrides"> {
  const byId = new Map<string, Block>();
  const byAddress = new Map<string, Block>();
  const overrides = new Map<string, Block[]>();
  for (const block of blocks) {
    byId.set(block.id, block);
    if (!byAddress.has(block.address)) byAddress.set(block.address, block);
    else if (block.override) pushTo(overrides, block.address, block);
  }
  return { byId, byAddress, overrides };
}
