import { applyEdits, replace, type TextEdit } from "./edit";
import { format } from "./format";
import type { LineEnd } from "./lines";
import { tokenize } from "./parse";
import { escapeSequences } from "./print";

/** How the text around an edit is written, so that new text can match it. */
export interface Style {
  readonly lineEnd: LineEnd;
  /** One level of indentation. */
  readonly unit: string;
}

export function indentUnitOf(text: string): string | undefined {
  return /^\uFEFF?[A-Za-z_].*\{[ \t]*\r?\n(\t| {1,8}(?! ))[A-Za-z_#/]/m.exec(text)?.[1];
}

/** Formats an argument or block for a line that is already indented by `indent`. */
export function fitItem(item: string, indent: string, { lineEnd, unit }: Style): string {
  const text = format(`${item}\n`);
  const tokens = tokenize(text) ?? [];
  const edits: TextEdit[] = [];
  // By tokens, because the lines of a heredoc are its value.
  tokens.forEach((token, index) => {
    const next = tokens[index + 1];
    if (token.type !== "newline" || !next || next.type === "newline") return;
    edits.push(
      replace({ start: token.end, end: next.start }, indent + unit.repeat((next.start - token.end) / 2)),
    );
  });
  return applyEdits(text, edits).slice(0, -1).replace(/\r?\n/g, lineEnd);
}

export function fitValue(source: string, indent: string, style: Style): string {
  const prefix = "_ = ";
  return fitItem(prefix + source, indent, style).slice(prefix.length);
}

/**
 * A string as a heredoc for an argument at `indent`, if one can hold exactly this text. It keeps
 * the marker and margins of the heredoc that it replaces.
 */
export function heredocOf(value: string, indent: string, style: Style, old?: string): string | undefined {
  // A heredoc's value holds the file's own line ends, which only an existing one can be meant to.
  if (style.lineEnd !== "\n" && old === undefined) return undefined;
  const text = style.lineEnd === "\n" ? value : value.replaceAll("\r\n", "\n");
  if (
    !text.endsWith("\n") ||
    /[^\P{Cc}\t\n]|[\p{Cs}\uFEFF\u2028\u2029]|^[\p{Grapheme_Extend}\p{M}\u200D]/mu.test(text)
  )
    return undefined;
  const lines = escapeSequences(text).split("\n").slice(0, -1);
  if (old === undefined && lines.length < 2) return undefined;

  const [, dash = "-", oldMarker = "EOT"] = /^<<(-?)(\S+)/.exec(old ?? "") ?? [];
  let marker = oldMarker;
  while (lines.some((line) => line.trim() === marker)) marker += "_";
  const oldLines = old?.split(/\r?\n/).slice(1) ?? [];
  const closing = /^[ \t]*/.exec(oldLines.pop() ?? indent)?.[0] ?? "";
  // `<<-` takes away the margin that all lines share, so one of them must have none of its own.
  if (dash === "" || !lines.some((line) => /^\S/.test(line)))
    return [`<<${marker}`, ...lines, (dash === "" ? closing : "") + marker].join("\n");
  const margin = narrowestMargin(oldLines) ?? indent + style.unit;
  return [
    `<<-${marker}`,
    ...lines.map((line) => (line.trim() === "" ? line : margin + line)),
    closing + marker,
  ].join("\n");
}

function narrowestMargin(lines: readonly string[]): string | undefined {
  const margins = lines.flatMap((line) => /^[ \t]*(?=\S)/.exec(line)?.[0] ?? []);
  return margins.sort((a, b) => a.length - b.length)[0];
}

/** Gives whole items other line ends, except in their heredocs, whose line ends are part of the value. */
export function withLineEnds(items: string, lineEnd: LineEnd): string {
  const text = `${items}\n`;
  const edits = (tokenize(text) ?? [])
    .filter(({ type, start }) => start < items.length && (type === "newline" || type === "comment"))
    .map((token) => replace(token, text.slice(token.start, token.end).replace(/\r?\n/g, lineEnd)));
  return applyEdits(items, edits);
}
