/** Both count from 1; the column is in UTF-16 code units, and a byte-order mark takes none. */
export interface LineAndColumn {
  readonly line: number;
  readonly column: number;
}

export interface LineIndex {
  positionAt(offset: number): LineAndColumn;
  offsetAt(position: LineAndColumn): number;
  /** A line without its line end. */
  lineText(line: number): string;
}

export function indexLines(text: string): LineIndex {
  const starts = [text.startsWith("\uFEFF") ? 1 : 0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  const startOf = (line: number): number => starts[line - 1] ?? text.length;
  const lineText = (line: number): string =>
    text.slice(startOf(line), startOf(line + 1)).replace(/\r?\n$/, "");
  return {
    positionAt(offset) {
      const line = Math.max(1, countAtMost(starts, offset));
      return { line, column: Math.max(0, offset - startOf(line)) + 1 };
    },
    offsetAt: ({ line, column }) => startOf(line) + Math.min(column - 1, lineText(line).length),
    lineText,
  };
}

/** How many members of an ascending list are at most `limit`. */
export function countAtMost(ascending: readonly number[], limit: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? Infinity) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && offset > 0 && text.startsWith("\uFEFF") ? 1 : start;
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
}

export type LineEnd = "\n" | "\r\n";

/** The line end in use near an offset, since a file may mix them. */
export function lineEndAt(text: string, offset: number): LineEnd | undefined {
  const after = text.indexOf("\n", offset);
  const at = after >= 0 ? after : text.lastIndexOf("\n");
  if (at < 0) return undefined;
  return text[at - 1] === "\r" ? "\r\n" : "\n";
}
