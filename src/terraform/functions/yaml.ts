import { isAlias, isMap, isScalar, isSeq, type Pair, parseDocument, type Scalar } from "yaml";
import { giveUp } from "../values/fault";
import { formatFloat, parseDecimal } from "../values/float";
import {
  bool,
  isMapping,
  isSequence,
  NULL,
  number,
  object,
  sortedEntries,
  string,
  tuple,
  type Value,
} from "../values/value";
import { requireShallow } from "./json";

const MAX_TEXT = 200_000;

const TIMESTAMP =
  /^(\d{4}-(?:0[1-9]|1[0-2])-\d\d)(?:T((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(Z|[-+](?!00:00)(?:0\d|1[0-4]):[0-5]\d))?$/;

/** Terraform reads the booleans of YAML 1.1 and the numbers of YAML 1.2; what is unusual stays unknown. */
function scalarValue(scalar: Scalar): Value {
  const text = typeof scalar.value === "string" ? scalar.value : "";
  if (scalar.type !== "PLAIN") return string(text);
  if (/^(?:|~|null|Null|NULL)$/.test(text)) return NULL;
  if (/^(?:y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/.test(text)) return bool(true);
  if (/^(?:n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/.test(text)) return bool(false);
  if (/^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/.test(text))
    return number(parseDecimal(text) ?? giveUp());
  if (/^0(?:o[0-7]{1,16}|x[\da-fA-F]{1,12})$/.test(text)) return number(Number(text));
  const [, date, time = "00:00:00", zone = "Z"] = TIMESTAMP.exec(text) ?? [];
  if (date && new Date(date).getUTCDate() === Number(date.slice(8))) return string(`${date}T${time}${zone}`);
  return /^(?:0[ox][\da-f]{13,}|[-+]?\.(?:inf|nan)|<<)$|^\d{4}-\d\d?-\d/i.test(text)
    ? giveUp()
    : string(text);
}

/** The values of the anchors so far. An alias shares its value, so the size limit stops one that multiplies. */
type Anchors = Map<string, Value>;

function entriesOf({ key, value }: Pair, anchors: Anchors): [string, Value][] {
  if (isScalar(key) && key.type === "PLAIN" && key.value === "<<") {
    const merged = valueOf(value, anchors);
    return isMapping(merged) ? [...merged.entries] : giveUp();
  }
  const name = convertKey(valueOf(key, anchors));
  return [[name, valueOf(value, anchors)]];
}

function convertKey(key: Value): string {
  if (key.kind === "number") return formatFloat(key.value);
  return key.kind === "string" || key.kind === "bool" ? String(key.value) : giveUp();
}

function valueOf(node: unknown, anchors: Anchors): Value {
  if (node === null) return NULL;
  if (isAlias(node)) return anchors.get(node.source) ?? giveUp();
  if (isScalar(node) && node.tag === "tag:yaml.org,2002:str" && !node.anchor)
    return string(String(node.value));
  if (!(isScalar(node) || isSeq(node) || isMap(node)) || node.tag) giveUp();
  const value = isScalar(node)
    ? scalarValue(node)
    : isSeq(node)
      ? tuple(node.items.map((item) => valueOf(item, anchors)))
      : object(node.items.flatMap((pair) => entriesOf(pair, anchors)));
  if (node.anchor) anchors.set(node.anchor, value);
  return value;
}

export function decodeYaml(text: string): Value {
  if (text.length > MAX_TEXT || /(?:[-?] +){200}/.test(text)) giveUp();
  requireShallow(text);
  const parsed = parseDocument(text, { schema: "failsafe", uniqueKeys: false });
  // Two parsers needn't agree on what is wrong, so an error here is no proof.
  return parsed.errors.length > 0 || !parsed.contents ? giveUp() : valueOf(parsed.contents, new Map());
}

const LINE_WIDTH = 80;

/** Breaks a quoted text at the first space past the line's width, as Terraform does. */
function folded(text: string, column: number, indent: number): string[] {
  const lines: string[] = [];
  let rest = text;
  for (let start = column; ; start = indent) {
    const space = /(?<=[^ ]) (?!"$)/g;
    space.lastIndex = Math.max(lines.length === 0 ? 2 : 1, LINE_WIDTH + 1 - start);
    const at = space.exec(rest)?.index;
    if (at === undefined) return [...lines, rest].map((line, index) => (index === 0 ? line : `  ${line}`));
    lines.push(rest.slice(0, at));
    rest = rest.slice(at + 1).replace(/^ /, "\\ ");
  }
}

/** What Terraform writes only as an escape, and so only in quotes. */
const ESCAPED = /[\t\r\u{10000}-\u{10ffff}]/u;

function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\u{10000}-\u{10ffff}]/gu,
    (character) => `\\U${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(8, "0")}`,
  );
}

/** `indent` is where further lines start. Gives up on text that Terraform would escape in ways of its own. */
function scalarLines(value: Value, column: number, indent: number): string[] {
  if (isSequence(value)) return ["[]"];
  if (isMapping(value)) return ["{}"];
  if (value.kind === "number") return [formatFloat(value.value)];
  if (value.kind !== "string") return [value.kind === "bool" ? String(value.value) : "null"];
  const text = value.value;
  if (/[^\n\r\t -~\u00a1-\u2027\u202a-\ud7ff\ue000-\ufefe\u{10000}-\u{10ffff}]/u.test(text)) giveUp();
  if (!text.includes("\n") || ESCAPED.test(text) || / \n| $/.test(text))
    return folded(quoted(text), column, indent);
  const chomping = /(?:^|\n)\n$/.test(text) ? "+" : text.endsWith("\n") ? "" : "-";
  return [`|${/^[ \n]/.test(text) ? 2 : ""}${chomping}`, ...indented(text.replace(/\n$/, "").split("\n"))];
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

function isBlock(value: Value): boolean {
  return isSequence(value) ? value.items.length > 0 : isMapping(value) && value.entries.size > 0;
}

function linesOf(value: Value, column: number): string[] {
  if (!isBlock(value)) return scalarLines(value, column, Math.max(column, 2));
  if (isSequence(value)) {
    return value.items.flatMap((item) => {
      const [first, ...rest] = linesOf(item, column + 2);
      return [`- ${first}`, ...(isBlock(item) ? indented(rest) : rest)];
    });
  }
  return (isMapping(value) ? sortedEntries(value) : []).flatMap(([name, item]) => {
    const [key = "", more] = scalarLines(string(name), 0, 0);
    if (more !== undefined || name.includes("\n") || key.length > LINE_WIDTH) giveUp();
    if (isBlock(item))
      return [`${key}:`, ...(isSequence(item) ? linesOf(item, column) : indented(linesOf(item, column + 2)))];
    const [first, ...rest] = scalarLines(item, column + key.length + 2, column + 2);
    return [`${key}: ${first}`, ...rest];
  });
}

export function encodeYaml(value: Value): string {
  const plain = value.kind === "number" || value.kind === "bool" || value.kind === "null";
  return `${linesOf(value, 0).join("\n")}\n${plain ? "...\n" : ""}`;
}
