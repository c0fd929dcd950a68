import { type Matcher, RE2JS, RE2JSSyntaxException } from "re2js";
import type { CtyType } from "../../schema/types";
import { requireRoomForText } from "../values/budget";
import { giveUp, reject } from "../values/fault";
import { list, nullOf, object, string, tuple, type Value } from "../values/value";
import { fixed, type Library, STRING } from "./define";
import { joinTexts } from "./strings";

/** RE2 never backtracks: a search costs at most the pattern's size times the text's. */
const MAX_WORK = 20_000_000;
const MAX_PATTERN_LENGTH = 4000;
const MAX_CACHED = 200;

const compiled = new Map<string, RE2JS>();

function compile(pattern: string): RE2JS {
  if (pattern.length > MAX_PATTERN_LENGTH) giveUp();
  if (compiled.size > MAX_CACHED) compiled.clear();
  try {
    const regex = compiled.get(pattern) ?? RE2JS.compile(pattern);
    compiled.set(pattern, regex);
    return regex;
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    // Go allows two groups to have one name.
    if (error.getDescription().includes("duplicate")) giveUp();
    return reject(`the pattern is not valid: ${error.getDescription()}.`);
  }
}

/** As in Go, an empty match that touches the one before doesn't count. */
function* matches(regex: RE2JS, text: string): Generator<Matcher> {
  const matcher = regex.matcher(text);
  let work = 0;
  let end = -1;
  for (let from = 0; from <= text.length; ) {
    work += matcher.programSize() * (text.length - from);
    if (work > MAX_WORK) giveUp();
    if (!matcher.find(from)) return;
    if (matcher.end() !== end) yield matcher;
    end = matcher.end();
    from = end > matcher.start() ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

function resultType(regex: RE2JS): CtyType {
  const names = Object.keys(regex.namedGroups());
  if (regex.groupCount() === 0) return "string";
  if (names.length === 0) return ["tuple", Array<CtyType>(regex.groupCount()).fill("string")];
  if (names.length < regex.groupCount()) reject("the pattern can't mix named and unnamed groups.");
  return ["object", Object.fromEntries(names.map((name) => [name, "string"]))];
}

function captures(matcher: Matcher, type: CtyType): Value {
  const group = (key: string | number): Value => {
    const text = matcher.group(key);
    return text === null ? nullOf("string") : string(text);
  };
  if (typeof type === "string") return group(0);
  if (type[0] === "tuple") return tuple(type[1].map((_, i) => group(i + 1)));
  return object(Object.keys(type[1]).map((name) => [name, group(name)]));
}

/** Fills in `$1`, `${name}` and `$$`. A group that doesn't exist is empty. */
function expand(replacement: string, matcher: Matcher): string {
  let length = 0;
  return replacement.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    if (name === undefined) return "$";
    const numbered = /^(?:0|[1-9]\d*)$/.test(name);
    const exists = numbered ? Number(name) <= matcher.groupCount() : Object.hasOwn(matcher.namedGroups, name);
    const text = (exists && matcher.group(numbered ? Number(name) : name)) || "";
    requireRoomForText((length += text.length));
    return text;
  });
}

function replace(text: string, search: string, replacement: string): string {
  if (search === "") return joinTexts(["", ...Array.from(text), ""], replacement);
  if (search.length < 2 || !search.startsWith("/") || !search.endsWith("/")) {
    return joinTexts(text.split(search), replacement);
  }
  let result = "";
  let end = 0;
  for (const match of matches(compile(search.slice(1, -1)), text)) {
    result += text.slice(end, match.start()) + expand(replacement, match);
    requireRoomForText(result.length);
    end = match.end();
  }
  return result + text.slice(end);
}

export const REGEX_FUNCTIONS: Library = {
  regex: fixed([STRING, STRING], "dynamic", (pattern, text) => {
    const regex = compile(pattern);
    const type = resultType(regex);
    const [match] = matches(regex, text);
    return match ? captures(match, type) : reject("the pattern doesn't match the text.");
  }),
  regexall: fixed([STRING, STRING], ["list", "dynamic"], (pattern, text) => {
    const regex = compile(pattern);
    const type = resultType(regex);
    return list(
      type,
      Array.from(matches(regex, text), (match) => captures(match, type)),
    );
  }),
  replace: fixed([STRING, STRING, STRING], "string", (text, search, replacement) =>
    string(replace(text, search, replacement)),
  ),
};
