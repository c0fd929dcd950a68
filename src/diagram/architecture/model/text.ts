/** Fits text to a width. A picture can't measure its font, so this goes by an estimate. */
import type { Point } from "../../../io/document";
import { textWidth } from "../../blocks/text-width";
import { TEXT } from "./style";
import type { PictureText } from "./types";

type Role = PictureText["role"];

/** No line has room for this many, so the rest needn't be measured. */
const MAX_CHARACTERS = 400;
const ASCII_WIDTHS = Array.from({ length: 128 }, (_, code) => textWidth(String.fromCharCode(code), 1));

export function widthOf(text: string, role: Role): number {
  const { size, weight } = TEXT[role];
  let ems = 0;
  for (const character of text) ems += ASCII_WIDTHS[character.charCodeAt(0)] ?? textWidth(character, 1);
  return Math.ceil(ems * size * (weight === 600 ? 1.04 : 1));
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
