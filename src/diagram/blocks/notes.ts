import type { Note } from "../../io/document";
import type { Rect } from "../geometry/geometry";

export const NOTE = { width: 240, padding: 12, line: 18, columns: 34, minLines: 2 } as const;

const LINE = new RegExp(`\\S.{0,${NOTE.columns - 1}}(?=\\s|$)|\\S{${NOTE.columns}}`, "gu");

/** A note's text, wrapped at spaces where it can be. */
export function noteLines(text: string): string[] {
  return text.split(/\r?\n/).flatMap((paragraph) => paragraph.match(LINE) ?? [""]);
}

export function noteRect({ x, y, text }: Note): Rect {
  const lines = Math.max(NOTE.minLines, noteLines(text).length);
  return { x, y, width: NOTE.width, height: lines * NOTE.line + 2 * NOTE.padding };
}
