import type { BlockSyntax, Body, Item, Span } from "./ast";
import { type Commented, endOfLine, leadingComments, linesOf, startsLine } from "./comments";
import { insert, replace, type TextEdit } from "./edit";
import { indentAt, lineEndAt, lineStart } from "./lines";
import { fitItem, type Style } from "./style";

/** Parsed text that is being edited. */
export interface Source extends Commented {
  readonly style: Style;
}

/** A block, or the top level of a file. */
export type Container = BlockSyntax | { readonly kind: "file"; readonly body: Body };

export interface InsertionPoint {
  /** The item to follow; without one, the new item comes first. */
  readonly after: Item | undefined;
  /** Whether a blank line parts it from the item before, and from the item after. */
  readonly gapBefore: boolean;
  readonly gapAfter: boolean;
}

/** The style at an offset, since a file may mix line ends. */
export function styleAt({ text, style }: Source, offset: number): Style {
  return { ...style, lineEnd: lineEndAt(text, offset) ?? style.lineEnd };
}

export function insertItem(
  source: Source,
  container: Container,
  item: string,
  { after, gapBefore, gapAfter }: InsertionPoint,
): TextEdit[] {
  const { text } = source;
  const { body } = container;
  const style = styleAt(source, after?.end ?? body.start);
  const { lineEnd } = style;
  const outer = container.kind === "block" ? indentAt(text, container.start) : "";
  const sibling = after ?? body.items[0];
  const indent =
    container.kind === "file"
      ? ""
      : sibling && startsLine(text, sibling.start)
        ? indentAt(text, sibling.start)
        : outer + style.unit;
  const fitted = indent + fitItem(item, indent, style);
  const lead = after && gapBefore ? lineEnd : "";

  const top =
    container.kind === "file" ? body.start : endOfLine(text, { start: body.start, end: body.start });
  if (top === undefined) {
    // Terraform rejects a second item in a one-line block, so open it up.
    const inner = text.slice(body.start, body.end).trim();
    const kept = inner === "" ? [] : [indent + inner];
    const lines =
      after || !sibling ? [...kept, lead + fitted] : [fitted + (gapAfter ? lineEnd : ""), ...kept];
    return [replace(body, ["", ...lines, outer].join(lineEnd))];
  }
  const at = after ? (endOfLine(text, after) ?? after.end) : sibling ? top : bottomOf(text, container, top);
  // A file that ends without a line end goes on doing so, unless a heredoc needs one.
  if (at > body.start && text[at - 1] !== "\n")
    return [insert(at, lineEnd + lead + fitted + (item.includes("<<") ? lineEnd : ""))];
  const followed = body.items.at(-1) !== after && !/^[ \t]*\r?\n/.test(text.slice(at));
  return [insert(at, lead + fitted + lineEnd + (followed && gapAfter ? lineEnd : ""))];
}

/** Below the comments of a body that has nothing else. */
function bottomOf(text: string, { kind, body }: Container, top: number): number {
  if (kind === "file") return body.end;
  return startsLine(text, body.end) ? lineStart(text, body.end) : top;
}

/** Comments that speak for a file or a section, even with no blank line under them. */
const HEADING = /copyright|licen[cs]e|spdx-|^(?:#|\/\/)\s*([#=*/-])\1{7}/i;

/**
 * What goes when an item is removed. A block takes the comments above it along. An argument leaves
 * them, since they often head a group, and a field is often cleared only to be filled again.
 */
export function extentOf(source: Commented, item: Item): Span | undefined {
  const comments = item.kind === "block" ? leadingComments(source, item) : [];
  const heading = comments.findLastIndex(({ start, end }) => HEADING.test(source.text.slice(start, end)));
  const first = comments[heading + 1] ?? item;
  return linesOf({ text: source.text, comments: [] }, { start: first.start, end: item.end });
}

export function removeItem(source: Commented, parent: Body, item: Item): TextEdit[] {
  const lines = extentOf(source, item);
  if (lines) return removeLines(source.text, [lines]);
  const isAlone = /^\s*$/.test(
    source.text.slice(parent.start, item.start) + source.text.slice(item.end, parent.end),
  );
  return [replace(isAlone ? parent : item, "")];
}

/** Removes whole lines, and the blank line that would be left doubled or dangling. */
export function removeLines(text: string, spans: readonly Span[]): TextEdit[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && text.slice(last.end, start).trim() === "") last.end = end;
    else merged.push({ start, end });
  }
  return merged.map(({ start, end }) => {
    const atTop = start === 0 || text.slice(0, start) === "\uFEFF";
    const aboveStart = atTop ? start : lineStart(text, start - 1);
    const above = text.slice(aboveStart, start).trim();
    const below = /^[ \t]*(\r?\n|\}|$)/.exec(text.slice(end));
    if (below?.[1]?.endsWith("\n"))
      return replace({ start, end: above === "" || above.endsWith("{") ? end + below[0].length : end }, "");
    return replace({ start: below && above === "" ? aboveStart : start, end }, "");
  });
}

/** When one of several items moves: each position whose item changes, paired with its new item. */
export function reordered<Slot>(slots: readonly Slot[], from: number, to: number): [Slot, Slot][] {
  const order = slots.toSpliced(from, 1).toSpliced(to, 0, ...slots.slice(from, from + 1));
  return slots.flatMap((slot, index) => {
    const moved = order[index];
    return moved && moved !== slot ? [[slot, moved]] : [];
  });
}

/** Adds a top-level item at the end of a file, after a blank line. */
export function appendToFile(text: string, item: string, style: Style): string {
  const { lineEnd } = style;
  const gap = /^\uFEFF?$|\n[ \t]*\r?\n$/.test(text.slice(-80))
    ? ""
    : text.endsWith("\n")
      ? lineEnd
      : lineEnd + lineEnd;
  // `terraform fmt` tolerates spaces at the very end of a file, but not before a line end.
  const spaces = /(?<=[}\n]) +$/.exec(text.slice(-80))?.[0].length ?? 0;
  return text.slice(0, text.length - spaces) + gap + item + lineEnd;
}
