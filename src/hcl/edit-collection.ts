import type { Expression, ExpressionOf, ObjectItem, Span } from "./ast";
import { type Commented, endOfLine, linesOf, startsLine } from "./comments";
import { insert, replace, type TextEdit } from "./edit";
import { reordered, type Source, styleAt } from "./edit-body";
import { indentAt, lineEndAt, lineStart } from "./lines";
import { commentEnd } from "./scanner";
import { fitValue } from "./style";
import { endsInHeredoc } from "./walk";

export type Collection = ExpressionOf<"tuple" | "object">;

type Member = Expression | ObjectItem;

function needsLineEnd(member: Member): boolean {
  return endsInHeredoc("kind" in member ? member : member.value);
}

/** Adds an element, or with `key` an entry, in the manner of those already there. */
export function appendTo(source: Source, collection: Collection, value: string, key?: string): TextEdit[] {
  const { text } = source;
  const style = styleAt(source, collection.start);
  const last: Member | undefined = collection.items.at(-1);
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
    (startsLine(text, last.start) || !isTuple || needsLineEnd(last))
  ) {
    // After a heredoc's marker the comma can only stand on the next line.
    const commaAt = needsLineEnd(last) ? lineEnd : last.end;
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

/** Members on lines of their own take their comments along. Any others change places, and the commas stay. */
export function moveWithin(source: Commented, collection: Collection, from: number, to: number): TextEdit[] {
  const { text } = source;
  const members: readonly Member[] = collection.items;
  const lines = members.flatMap((member) => movableLines(source, collection, member) ?? []);
  if (lines.length === members.length)
    return reordered(lines, from, to).map(([slot, moved]) => replace(slot, moved.text));
  return reordered(members, from, to).map(([slot, moved]) => {
    const breaks = needsLineEnd(moved) && !/^[ \t]*\r?\n/.test(text.slice(slot.end));
    return replace(slot, text.slice(moved.start, moved.end) + (breaks ? lineEndAt(text, slot.end) : ""));
  });
}

/** A member's own lines, with the text that would do in any member's place. */
function movableLines(source: Commented, { kind }: Collection, member: Member): TextEdit | undefined {
  const { text } = source;
  const lines = linesOf(source, member);
  const comma = commaAfter(text, member);
  if (!lines || (comma ?? 0) >= lines.end) return undefined;
  const added = kind === "tuple" && comma === undefined ? "," : "";
  if (added && needsLineEnd(member)) return undefined;
  return replace(lines, text.slice(lines.start, member.end) + added + text.slice(member.end, lines.end));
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
