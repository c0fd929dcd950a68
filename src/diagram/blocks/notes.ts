import type { Note } from "../../io/document";
import { memoize } from "../../terraform/cache";
import type { Rect } from "../geometry/geometry";
import { textWidth } from "./text-width";

export const NOTE = { width: 240, padding: 12, line: 18, fontSize: 12, minLines: 2 } as const;

/** A character with its accents, or an emoji with its modifiers and what is joined to it. */
const CHARACTER = /\P{M}(?:[\p{M}\p{Emoji_Modifier}]|\u200D\P{M}){0,16}|\p{M}/gu;

const LINE_WIDTH = NOTE.width - 2 * NOTE.padding;

/** A word that is too long for a line, as Japanese sentences and URLs are, may break after any character. */
function unbreakableParts(paragraph: string): string[] {
  return (paragraph.match(/\S+|\s/g) ?? []).flatMap((word) =>
    textWidth(word, NOTE.fontSize) <= LINE_WIDTH ? [word] : (word.match(CHARACTER) ?? []),
  );
}

function wrapped(paragraph: string): string[] {
  const lines: string[] = [];
  let [line, width] = ["", 0];
  for (const part of unbreakableParts(paragraph)) {
    const added = textWidth(part, NOTE.fontSize);
    if (width + added > LINE_WIDTH && line !== "" && part.trim() !== "") {
      lines.push(line.trim());
      [line, width] = ["", 0];
    }
    line += part;
    width += added;
  }
  return [...lines, line.trim()];
}

/** A note's text, wrapped at spaces where it can be. */
export function noteLines(text: string): string[] {
  return text.split(/\r?\n/).flatMap(wrapped);
}

export const noteRect = memoize(({ x, y, text }: Note): Rect => {
  const lines = Math.max(NOTE.minLines, noteLines(text).length);
  return { x, y, width: NOTE.width, height: lines * NOTE.line + 2 * NOTE.padding };
});
