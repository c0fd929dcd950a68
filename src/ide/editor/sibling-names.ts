import type { CursorInfo } from "./cursor-info";

const NAME_AT_LINE_START = /^[ \t]*(?:dynamic[ \t]+")?([\p{L}_][\p{L}\d_-]*)"?[ \t]*[={]/u;

function indentOf(line: string): number {
  return line.search(/\S/);
}

function siblings(lines: readonly string[], indent: number): string[] {
  const end = lines.findIndex((line) => indentOf(line) >= 0 && indentOf(line) < indent);
  return lines
    .slice(0, end < 0 ? undefined : end)
    .flatMap((line) => (indentOf(line) === indent ? (NAME_AT_LINE_START.exec(line)?.[1] ?? []) : []));
}

/**
 * The names of the arguments and blocks beside a place. A half-typed name leaves its block without
 * a tree, so this goes by indentation; where that misleads, a suggestion too many is offered.
 */
export function siblingNames({ text, word }: CursorInfo): string[] {
  const [own = "", ...above] = text.slice(0, word.start).split("\n").reverse();
  const below = text.slice(word.end).split("\n").slice(1);
  return [...siblings(above, own.length), ...siblings(below, own.length)];
}
