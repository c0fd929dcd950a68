import type { ExpressionOf, Span } from "./ast";
import { type Commented, endOfLine, linesOf, startsLine } from "./comments";
import { insert, replace, type TextEdit } from "./edit";
import { reorder, type Source, styleAt } from "./edit-body";
import { indentAt, lineStart } from "./lines";
import { commentEnd } from "./scanner";
import { fitValue } from "./style";

export type Collection = ExpressionOf<"tuple" | "object">;

/** Adds an element, or with `key` an entry, in the manner of those already there. */
export function appendTo(source: Source, collection: Collection, value: string, key?: string): TextEdit[] {
  const { text } = source;
  const style = styleAt(source, collection.start);
  const last: Span | undefined = collection.items.at(-1);
  const close = collection.end - 1;
  const outer = indentAt(text, collection.start);
  const member = (indent: string): string =>
    (key === undefined ? "" : `${key} = `) + fitValue(value, indent, style);
  const ownLine = (indent: string, comma: boolean): string =>
    indent + member(indent) + (comma ? "," : "") + style.lineEnd;
  const isTuple = collection.kind === "tuple";

  if (!last) {
    if (startsLine(text, close))
      return [insert(lineStart(text, close), ownLine(outer + style.unit, isTuple))];
    if (isTuple) return [insert(close, member(outer))];
    const start = collection.start + 1 + text.slice(collection.start + 1, close).trimEnd().length;
    return [replace({ start, end: close }, style.lineEnd + ownLine(outer + style.unit, false) + outer)];
  }
  const comma = commaAfter(text, last);
  const lineEnd = endOfLine(text, last);
  const indent = indentAt(text, last.start);
  if (
    lineEnd !== undefined &&
    (comma === undefined || comma < lineEnd) &&
    (startsLine(text, last.start) || !isTuple)
  ) {
    // After a heredoc's marker the comma can only stand on the next line.
    const commaAt = text.startsWith("<<", last.start) ? lineEnd : last.end;
    const separator = isTuple && comma === undefined ? [insert(commaAt, ",")] : [];
    return [...separator, insert(lineEnd, ownLine(indent, comma !== undefined))];
  }
  return [
    comma === undefined ? insert(last.end, `, ${member(indent)}`) : insert(comma + 1, ` ${member(indent)},`),
  ];
}

export function removeFrom({ text }: Commented, collection: Collection, member: Span): TextEdit[] {
  const items: readonly Span[] = collection.items;
  const comma = commaAfter(text, member);
  const withoutComma = comma === undefined ? [] : [replace({ start: comma, end: comma + 1 }, "")];
  const lines = linesOf({ text, comments: [] }, member);
  if (lines) return [replace(lines, ""), ...withoutComma.filter((edit) => edit.start >= lines.end)];

  const index = items.indexOf(member);
  const isPlain = (start: number, end: number): boolean => /^[ \t,]*$/.test(text.slice(start, end));
  const [previous, next] = [items[index - 1], items[index + 1]];
  if (next && isPlain(member.end, next.start)) return [replace({ start: member.start, end: next.start }, "")];
  if (previous && isPlain(previous.end, member.start))
    return [replace({ start: previous.end, end: member.end }, "")];
  const inside = { start: collection.start + 1, end: collection.end - 1 };
  if (isPlain(inside.start, member.start) && isPlain(member.end, inside.end)) return [replace(inside, "")];
  return [replace(member, ""), ...withoutComma];
}

/** Members on lines of their own take their comments along, unless that would strand a comma. */
export function moveWithin(source: Commented, collection: Collection, from: number, to: number): TextEdit[] {
  const items: readonly Span[] = collection.items;
  const lines = items.flatMap((item) => linesOf(source, item) ?? []);
  if (lines.length < items.length) return reorder(source.text, items, from, to);
  const needsComma = (item: Span): boolean =>
    collection.kind === "tuple" && commaAfter(source.text, item) === undefined;
  const order = items
    .map((_, index) => index)
    .toSpliced(from, 1)
    .toSpliced(to, 0, from);
  return lines.flatMap((slot, position) => {
    const index = order[position] ?? position;
    const [item, moved] = [items[index], lines[index]];
    if (index === position || !item || !moved) return [];
    const comma = needsComma(item) ? "," : "";
    return [
      replace(
        slot,
        source.text.slice(moved.start, item.end) + comma + source.text.slice(item.end, moved.end),
      ),
    ];
  });
}

/** The comma that parts a member from the next, which may stand on a later line. */
export function commaAfter(text: string, member: Span): number | undefined {
  for (let at = member.end; ; ) {
    while (/\s/.test(text.charAt(at))) at++;
    const end = commentEnd(text, at);
    if (end === at) return text[at] === "," ? at : undefined;
    at = end;
  }
}
