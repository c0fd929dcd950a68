import { requireRoomForText } from "../values/budget";
import { giveUp, reject } from "../values/fault";
import { bool, string, stringList } from "../values/value";
import { fixed, INTEGER, type Library, STRING, STRING_LIST, textFunction, textOf, variadic } from "./define";
import { graphemes } from "./graphemes";

/** Go maps each character alone, and never to several: "ß" has no upper case. */
function mapCase(text: string, convert: (character: string) => string): string {
  return text.replace(/[A-Za-z]+|[^\0-\x7f]/gu, (piece) => {
    const converted = convert(piece);
    if (converted.length === piece.length) return converted;
    return piece === "ß" ? piece : giveUp();
  });
}

const upper = (text: string): string => mapCase(text, (piece) => piece.toUpperCase());

function title(text: string): string {
  // Outside ASCII, only white space separates words.
  return text.replace(/(?<=^|[\0-/:-@[-^`{-\x7f\p{White_Space}])\p{L}/gu, upper);
}

function trimWhere(text: string, unwanted: (character: string) => boolean): string {
  const characters = Array.from(text);
  const start = characters.findIndex((character) => !unwanted(character));
  return characters.slice(start, characters.findLastIndex((character) => !unwanted(character)) + 1).join("");
}

function chomp(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n" || text[end - 1] === "\r") end--;
  return text.slice(0, end);
}

function substring(text: string, offset: number, length: number): string {
  const characters = graphemes(text);
  const start = offset < 0 ? Math.max(0, offset + characters.length) : offset;
  // With a negative offset, Terraform takes a length of zero to mean all that is left.
  const all = length < 0 || (length === 0 && offset < 0);
  return characters.slice(start, all ? undefined : start + length).join("");
}

export function joinTexts(texts: readonly string[], separator: string): string {
  requireRoomForText(texts.length * separator.length);
  return texts.join(separator);
}

/** Resolves `.` and `..`, as Go's `path.Clean` does. */
export function cleanPath(path: string): string {
  const rooted = path.startsWith("/");
  const kept: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== "" && part !== "." && !(part === ".." && rooted)) kept.push(part);
  }
  return (rooted ? "/" : "") + kept.join("/") || ".";
}

export const STRING_FUNCTIONS: Library = {
  basename: textFunction((path) => path.split("/").findLast((part) => part !== "") ?? (path ? "/" : ".")),
  chomp: textFunction(chomp),
  dirname: textFunction((path) => cleanPath(path.slice(0, path.lastIndexOf("/") + 1))),
  endswith: fixed([STRING, STRING], "bool", (text, suffix) => bool(text.endsWith(suffix))),
  indent: fixed([INTEGER, STRING], "string", (spaces, text) => {
    if (spaces < 0) reject("the number of spaces must not be negative.");
    requireRoomForText(spaces);
    return string(joinTexts(text.split("\n"), `\n${" ".repeat(spaces)}`));
  }),
  join: variadic([STRING], STRING_LIST, "string", (lists, separator) => {
    if (lists.length === 0) reject("a list to join is needed.");
    return string(
      joinTexts(
        lists.flatMap(({ items }) => items.map(textOf)),
        separator,
      ),
    );
  }),
  lower: textFunction((text) => mapCase(text, (piece) => piece.toLowerCase())),
  split: fixed([STRING, STRING], ["list", "string"], (separator, text) =>
    stringList(separator === "" ? Array.from(text) : text.split(separator)),
  ),
  startswith: fixed([STRING, STRING], "bool", (text, prefix) => bool(text.startsWith(prefix))),
  strcontains: fixed([STRING, STRING], "bool", (text, part) => bool(text.includes(part))),
  strrev: textFunction((text) => graphemes(text).reverse().join("")),
  substr: fixed([STRING, INTEGER, INTEGER], "string", (text, offset, length) =>
    string(substring(text, offset, length)),
  ),
  title: textFunction(title),
  trim: fixed([STRING, STRING], "string", (text, cut) => {
    const unwanted = new Set(cut);
    return string(trimWhere(text, (character) => unwanted.has(character)));
  }),
  trimprefix: fixed([STRING, STRING], "string", (text, prefix) =>
    string(text.startsWith(prefix) ? text.slice(prefix.length) : text),
  ),
  trimspace: textFunction((text) => trimWhere(text, (character) => /\p{White_Space}/u.test(character))),
  trimsuffix: fixed([STRING, STRING], "string", (text, suffix) =>
    string(text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text),
  ),
  upper: textFunction(upper),
};
