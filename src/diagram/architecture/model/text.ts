/** Fits text to a width. A picture can't measure its font, so this goes by an estimate. */
import type { Point } from "../../../io/document";
import { textWidth } from "../../blocks/text-width";
import { TEXT } from "./style";
import type { PictureText } from "./types";

type Role = PictureText["role"];

/** No line has room for this many, so the rest needn't be measured. */
const MAX_CHARACTERS = 400;
/** Inter's widths in hundredths of an em, from the space to the tilde. Helvetica and Arial, which stand in for it, are narrower. */
const ASCII_WIDTHS =
  `28 29 47 63 64 98 64 30 36 36 65 66 29 46 29 36 63 41 61 62 65 59 62 57 62 62 29 30 66 66 66 51
  97 69 65 73 72 60 59 75 74 27 57 67 57 90 75 76 64 76 64 64 65 74 69 99 68 68 63 36 36 36 47 49
  32 56 61 57 61 58 37 61 59 24 24 55 24 88 59 60 61 61 39 53 34 59 57 82 55 57 55 43 33 43 66`
    .split(/\s+/)
    .map(Number);
const OTHER_WIDTHS: Readonly<Record<string, number>> = { "·": 29, "…": 90 };
const BOLDER = 1.04;

export function widthOf(text: string, role: Role): number {
  const { size, weight } = TEXT[role];
  let width = 0;
  for (const character of text)
    width +=
      ASCII_WIDTHS[character.charCodeAt(0) - 32] ?? OTHER_WIDTHS[character] ?? textWidth(character, 100);
  return Math.ceil((width / 100) * size * (weight === 600 ? BOLDER : 1));
}

function oneLine(text: string): string {
  return text
    .slice(0, MAX_CHARACTERS)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** As many of the characters as fit. */
function fitting(characters: readonly string[], role: Role, width: number): string[] {
  let [low, high] = [0, characters.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (widthOf(characters.slice(0, middle).join(""), role) <= width) low = middle;
    else high = middle - 1;
  }
  return characters.slice(0, low);
}

/** Names that share a long prefix differ at their ends, so a name loses its middle. */
export function cut(given: string, role: Role, width: number): string {
  const text = oneLine(given);
  if (widthOf(text, role) <= width) return text;
  const characters = Array.from(text);
  const room = width - widthOf("…", role);
  const tail =
    role === "name" || role === "boxName"
      ? fitting(characters.toReversed(), role, room * 0.55)
          .reverse()
          .join("")
      : "";
  return `${fitting(characters, role, room - widthOf(tail, role))
    .join("")
    .replace(/[ ·,]+$/, "")}…${tail}`;
}

/** One line or two, broken between facts if it can be, and else between words. */
export function wrap(given: string, role: Role, width: number, maxLines: 1 | 2): string[] {
  const text = oneLine(given);
  if (text === "") return [];
  if (maxLines === 1 || widthOf(text, role) <= width) return [cut(text, role, width)];
  const head = fitting(Array.from(text), role, width).join("");
  const breaks = [/^.+ (?=·)/, /^.+[ _/.:-]/, /^.+[a-z](?=[A-Z])/].flatMap(
    (pattern) => pattern.exec(head)?.[0] ?? [],
  );
  const restOf = (first: string): string => text.slice(first.length).replace(/^[ ·]+/, "");
  const first =
    breaks.find((each) => widthOf(restOf(each), role) <= width) ??
    breaks.find((each) => each.length > head.length / 2) ??
    head;
  return [first.replace(/[ ·]+$/, ""), cut(restOf(first), role, width)];
}

/** `at` is the top of the line: its left end, or its middle. */
export function textAt(
  text: string,
  role: Role,
  at: Point,
  align: PictureText["align"] = "start",
): PictureText {
  const width = widthOf(text, role);
  const x = align === "middle" ? at.x - width / 2 : at.x;
  return { role, text, align, rect: { x, y: at.y, width, height: TEXT[role].line } };
}
