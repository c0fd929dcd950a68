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

/**
 * An icon for `<defs>`, from the build's own files. It is written in, since GitHub serves an SVG with a policy that
 * blocks the images inside it. Its ids get a prefix so that they meet no other icon's.
 */
export function iconDefinition(id: string, svg: string, size: number): Markup {
  const own = svg.replace(/ id="|url\(#|href="#/g, (start) => `${start}${id}-`);
  return element("g", { id }, { xml: own.replace("<svg", `<svg width="${size}" height="${size}"`) });
}
