import type { Path, Span } from "../hcl/ast";
import { countAtMost } from "../hcl/lines";
import { followPath } from "../hcl/path";
import { memoize } from "./cache";
import { memoizeByOutline } from "./outline";
import type { Block, Module, SourceFile } from "./types";

/** A span that counts from the start of its file. */
export interface Location {
  readonly file: string;
  readonly span: Span;
}

const filesByPath = memoize((module: Module) => new Map(module.files.map((file) => [file.path, file])));
const firstPositions = memoizeByOutline((module) => {
  const positions = new Map<string, number>();
  let position = 0;
  for (const { path, blocks } of module.files) {
    positions.set(path, position);
    position += blocks.length;
  }
  return positions;
});

export function sourceFileOf(module: Module, path: string): SourceFile | undefined {
  return filesByPath(module).get(path);
}

/** A block's index in its file's `blocks` and `offsets`. */
export function indexInFile(module: Module, { id, file }: Block): number {
  return (module.outline.byId.get(id) ?? -1) - (firstPositions(module).get(file) ?? 0);
}

/** Where a block's segment starts in its file. */
export function offsetOf(module: Module, block: Block): number {
  return sourceFileOf(module, block.file)?.offsets[indexInFile(module, block)] ?? 0;
}

/**
 * Places a span of a block, or the whole block, in its file. A JSON block's spans are those of its
 * translation and a damaged block's those of older text, so for them it gives the name and the error.
 */
export function locate(module: Module, block: Block, span: Span = block.syntax): Location {
  if (block.json) return { file: block.file, span: block.json.span };
  const offset = offsetOf(module, block);
  const syntax = block.damaged ? sourceFileOf(module, block.file)?.syntax : undefined;
  const { start, end } = syntax?.segments[countAtMost(syntax.offsets, offset) - 1]?.error ?? span;
  return { file: block.file, span: { start: offset + start, end: offset + end } };
}

/** The type and labels of a block, or the name of a local. */
export function headerSpan({ syntax }: Pick<Block, "syntax">): Span {
  const { start } = syntax;
  if (syntax.kind === "attribute") return { start, end: start + syntax.name.length };
  return { start, end: syntax.labels.at(-1)?.end ?? start + syntax.type.length };
}

/** What is written at a path, or the nearest thing to it that is. */
export function locatePath(module: Module, block: Block, path: Path): Location {
  const { place } = followPath(block.body, path);
  if (place.kind === "body") return locate(module, block, headerSpan(block));
  return locate(module, block, place.kind === "block" ? headerSpan({ syntax: place.block }) : place.value);
}

/** The block whose text holds an offset of a file. */
export function blockAt(module: Module, path: string, offset: number): Block | undefined {
  const file = sourceFileOf(module, path);
  if (!file) return undefined;
  const last = countAtMost(file.offsets, offset) - 1;
  const start = file.offsets[last] ?? 0;
  for (let index = last; file.offsets[index] === start; index--) {
    const block = file.blocks[index];
    if (
      block &&
      (block.damaged || (offset >= start + block.syntax.start && offset <= start + block.syntax.end))
    )
      return block;
  }
  return undefined;
}
