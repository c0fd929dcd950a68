/** What the SVGs of all the views have in common. */
import { NOTE, noteLines, noteRect } from "../../diagram/blocks/notes";
import type { Note } from "../../io/document";
import type { Colours } from "./colours";
import { element, type Markup } from "./markup";
import { svgText } from "./svg-text";

export const FONT = "Inter, 'Helvetica Neue', Helvetica, Arial, sans-serif";

export function noteSvg(note: Note, colours: Colours): Markup {
  const lines = noteLines(note.text).map((line, index) => {
    const [x, y] = [note.x + NOTE.padding, note.y + NOTE.padding + 13 + index * NOTE.line];
    return svgText(line, { x, y, size: NOTE.fontSize, fill: colours.text, maxWidth: Infinity });
  });
  const paper = element("rect", { ...noteRect(note), rx: 6, fill: colours.note, stroke: colours.border });
  return element("g", { class: "note" }, paper, lines);
}

/** As an image of its own, an icon's ids and styles can't touch the rest of the picture. */
export function iconHref(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
