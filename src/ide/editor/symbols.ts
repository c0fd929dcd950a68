import type { Body, Path, Span } from "../../hcl/ast";
import { blocksOf, pathNameOf } from "../../hcl/path";
import { blockAt, headerSpan, type Location, locate, offsetOf } from "../../terraform/locate";
import { variableFilesOf } from "../../terraform/module-files";
import type { Block, Module } from "../../terraform/types";
import { type EditorContext, cursorInfoAt } from "./cursor-info";

/** A block, and the place in a file that names it. */
export interface Occurrence {
  readonly block: Block;
  /** Its name alone, without type or quotes. */
  readonly name: Span;
  /** The attribute or module output that the offset is on, if it is on one. */
  readonly attribute?: string | undefined;
}

function within(span: Span, offset: number): boolean {
  return offset >= span.start && offset <= span.end;
}

function shifted({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

function nameSpan({ syntax, segment }: Block): Span | undefined {
  if (syntax.kind === "attribute") return headerSpan({ syntax });
  const label = syntax.labels.at(-1);
  const quotes = label && segment.text[label.start] === '"' ? 1 : 0;
  return label && { start: label.start + quotes, end: label.end - quotes };
}

/** The block that the text at an offset refers to, or whose header it is in. */
export function occurrenceAt(module: Module, file: string, offset: number): Occurrence | undefined {
  const holder = blockAt(module, file, offset);
  if (!holder || holder.damaged || holder.json) return undefined;
  const base = offsetOf(module, holder);
  const at = offset - base;
  if (within(headerSpan(holder), at)) {
    const name = holder.name === "" || holder.kind === "provider" ? undefined : nameSpan(holder);
    return name && { block: holder, name: shifted(name, base) };
  }
  // An index may hold a reference of its own, which starts later and is the one meant.
  const [reference] = holder.references
    .filter(({ expression }) => within(expression, at))
    .sort((a, b) => b.span.start - a.span.start);
  const block = reference && module.byAddress.get(reference.address);
  if (!block) return undefined;
  const { end } = reference.span;
  const name = shifted({ start: end - (block.name || block.type).length, end }, base);
  return { block, name, attribute: at > end ? reference.attribute : undefined };
}

function declarationIn(module: Module, address: string): Location | undefined {
  const block = module.byAddress.get(address);
  return block && locate(module, block, nameSpan(block) ?? headerSpan(block));
}

/** Where the thing at an offset is declared. A module's inputs and outputs lead into the module. */
export function definitionAt(context: EditorContext, file: string, offset: number): Location | undefined {
  const { project, module } = context;
  const inside = (call: Block | undefined, address: string): Location | undefined => {
    const called = call?.kind === "module" ? project.called(call) : undefined;
    return called?.found ? declarationIn(called.module, address) : undefined;
  };
  const occurrence = occurrenceAt(module, file, offset);
  if (occurrence)
    return (
      inside(occurrence.block, `output.${occurrence.attribute}`) ??
      declarationIn(module, occurrence.block.address)
    );
  const { cursor, word, block } = cursorInfoAt(context, file, offset);
  if (cursor.at !== "name") return undefined;
  const variable = `var.${word.text}`;
  return variableFilesOf(module).includes(file) ? declarationIn(module, variable) : inside(block, variable);
}

function pathIn(body: Body, offset: number): Path {
  const item = body.items.find((candidate) => within(candidate, offset));
  if (item?.kind !== "block") return item ? [item.name] : [];
  const name = pathNameOf(item);
  return [name, blocksOf(body, name).indexOf(item), ...pathIn(item.body, offset)];
}

/** The block at an offset, and the argument or nested block in it that a form would show. */
export function fieldAt(
  module: Module,
  file: string,
  offset: number,
): { block: Block; path: Path | undefined } | undefined {
  const block = blockAt(module, file, offset);
  if (!block) return undefined;
  const path = block.damaged || block.json ? [] : pathIn(block.body, offset - offsetOf(module, block));
  return { block, path: path.length > 0 ? path : undefined };
}
