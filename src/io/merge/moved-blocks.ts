/** Moving a block changes two files. Taking back one of them alone would lose the block, or leave it twice. */
import { fileKind } from "../../terraform/file-kinds";
import { dirOf } from "../../terraform/paths";
import { type Chunk, matchChunks, splitFile, wholeText } from "./chunks";
import { mergeTexts } from "./merge-text";

/** An unsaved file. `null` stands for no file. */
interface Edit {
  readonly base: string | null;
  readonly text: string | null;
}

export interface Replacement {
  /** The file itself, and the other file of each move that is taken back. */
  readonly files: ReadonlyMap<string, string | null>;
  /** The headers of the blocks that go back to the file they came from. */
  readonly movedBack: readonly string[];
}

/** What it takes to give an unsaved file another text, such as the disk's. */
export function replaceEdit(
  edits: ReadonlyMap<string, Edit>,
  path: string,
  text: string | null,
): Replacement {
  const files = new Map([[path, text]]);
  const movedBack: string[] = [];
  const own = edits.get(path);
  if (!own || fileKind(path) !== "configuration") return { files, movedBack };
  const [base, mine, next] = [blocksOf(own.base), blocksOf(own.text), blocksOf(text)];
  const dropped = missingFrom(next, missingFrom(base, mine));
  const restored = presentIn(next, missingFrom(mine, base));

  for (const [otherPath, other] of edits) {
    if (otherPath === path || dirOf(otherPath) !== dirOf(path) || fileKind(otherPath) !== "configuration")
      continue;
    const [otherBase, otherMine] = [blocksOf(other.base), blocksOf(other.text)];
    const toPutBack = presentIn(dropped, missingFrom(otherMine, otherBase));
    const toTakeOut = presentIn(restored, missingFrom(otherBase, otherMine));
    if (toPutBack.length + toTakeOut.length === 0) continue;
    // Putting blocks back is a merge with a side that has added just those.
    const result = mergeTexts(otherPath, {
      base: without(other.base, otherBase, toPutBack),
      mine: without(other.text, otherMine, toTakeOut),
      theirs: other.base ?? "",
    }).text((conflict) => conflict.mine);
    files.set(otherPath, other.base === null && result.trim() === "" ? null : result);
    for (const { name } of [...toPutBack, ...toTakeOut]) movedBack.push(name);
  }
  return { files, movedBack };
}

/** The headers of a file's top-level blocks. */
export function blockNames(text: string | null): string[] {
  return blocksOf(text).map(({ name }) => name);
}

function blocksOf(text: string | null): Chunk[] {
  return splitFile(text ?? "")?.chunks.filter(({ kind }) => kind === "block") ?? [];
}

function presentIn(others: readonly Chunk[], blocks: readonly Chunk[]): Chunk[] {
  const matches = matchChunks(others, blocks);
  return blocks.filter((block) => matches.has(block));
}

function missingFrom(others: readonly Chunk[], blocks: readonly Chunk[]): Chunk[] {
  const matches = matchChunks(others, blocks);
  return blocks.filter((block) => !matches.has(block));
}

/** `blocks` are all the blocks of the text, and `unwanted` are some of them. */
function without(text: string | null, blocks: readonly Chunk[], unwanted: readonly Chunk[]): string {
  const file = splitFile(text ?? "");
  if (!file || unwanted.length === 0) return text ?? "";
  const isUnwanted = new Set(unwanted);
  let index = 0;
  const kept = file.chunks.filter(
    (chunk) => chunk.kind !== "block" || !isUnwanted.has(blocks[index++] ?? chunk),
  );
  const gap = file.chunks[0]?.gap ?? "";
  return (
    file.head + kept.map((chunk, at) => wholeText(at === 0 ? { ...chunk, gap } : chunk)).join("") + file.tail
  );
}
