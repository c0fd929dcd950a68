import { runInNewContext } from "node:vm";

export interface Pattern {
  readonly pattern: string;
  readonly ignoreCase?: true;
}

const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: "\\x00-\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-\\/:-@\\[-`{-~",
  space: "\\t-\\r ",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};

const ESCAPE = String.raw`\\[pPx]\{[^}]*\}|\\[pP]\w|\\x\w\w|\\[^]`;
const CLASS_ITEM = String.raw`\[:\w+:\]|${ESCAPE}|[^]`;
const REPEAT = String.raw`(?:[*+?]|\{\d+(?:,\d*)?\})\??`;
const TOKEN = new RegExp(
  String.raw`\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]|${ESCAPE}|\((?:\?:|\?P?<\w+>)?|${REPEAT}|[^]`,
  "gu",
);

function translateEscape(escape: string): string {
  const [, letter = "", argument = ""] = /^\\(.)\{?(.*?)\}?$/su.exec(escape) ?? [];
  if (letter === "x") return `\\u{${argument}}`;
  if (letter === "p" || letter === "P")
    return `\\${letter}{${argument.length > 2 ? "Script=" : ""}${argument}}`;
  return /[\w^$\\.*+?()[\]{}|/]/.test(letter) && letter !== "_" ? escape : letter;
}

/** Go's `\s` is ASCII only, and it takes a `-` that makes no range, or a `[`, as itself. */
function translateClass(token: string): string {
  const [, negation = "", inner = ""] = /^\[(\^?)(.*)\]$/s.exec(token) ?? [];
  const items = inner.match(new RegExp(CLASS_ITEM, "gu")) ?? [];
  const isSet = (item = "\\d"): boolean => /^(?:\[:|\\[dDsSwWpP])/.test(item);
  const single = (item: string): string => {
    if (item.startsWith("[:")) return POSIX_CLASSES[item.slice(2, -2)] ?? "\\?";
    if (item === "\\s") return "\\t\\n\\f\\r ";
    const plain = item.startsWith("\\") ? translateEscape(item) : item;
    return /^[-[\]^]$/.test(plain) ? `\\${plain}` : plain;
  };
  let text = "";
  for (let i = 0; i < items.length; i++) {
    const isRange = items[i + 1] === "-" && !isSet(items[i]) && !isSet(items[i + 2]);
    text += single(items[i] ?? "") + (isRange ? `-${single(items[(i += 2)] ?? "")}` : "");
  }
  return `[${negation}${text}]`;
}

function translateToken(token: string, dotAll: boolean): string {
  const anchor = { "\\A": "^", "\\z": "$", "\\s": "[\\t\\n\\f\\r ]", "\\S": "[^\\t\\n\\f\\r ]" }[token];
  if (anchor) return anchor;
  if (token === ".") return dotAll ? "[^]" : "[^\\n]";
  if (token.startsWith("\\")) return translateEscape(token);
  if (/^[{}\]]$/.test(token)) return `\\${token}`;
  if (/^\(\?P?</.test(token)) return "(";
  return token.startsWith("[") ? translateClass(token) : token;
}

/** Texts on which a pattern with nested repeats takes longer than anyone would wait. */
function stalls(regex: RegExp, sample: string): boolean {
  const runs = ["a", "A", "0", "a-", "a.", "a ", "a/", "-"].map((unit) => unit.repeat(48));
  const starts = ["", sample.slice(0, sample.length / 2), sample];
  const texts = starts.flatMap((start) => runs.map((run) => `${start}${run}\u0000\n`));
  try {
    runInNewContext("texts.forEach((text) => regex.test(text))", { regex, texts }, { timeout: 2000 });
    return false;
  } catch {
    return true;
  }
}

const translations = new Map<string, Pattern | undefined>();

function translate(source: string): Pattern | undefined {
  const [, start = "", flags = "", rest = source] = /^(\^?)\(\?([is]+)\)(.*)$/s.exec(source) ?? [];
  const tokens = (start + rest).match(TOKEN) ?? [];
  const pattern = tokens.map((token) => translateToken(token, flags.includes("s"))).join("");
  try {
    if (stalls(new RegExp(pattern, flags.includes("i") ? "iu" : "u"), samplesOf(pattern)[0] ?? ""))
      return undefined;
  } catch {
    return undefined;
  }
  return flags.includes("i") ? { pattern, ignoreCase: true } : { pattern };
}

/** A Go pattern in JavaScript's syntax, unless it has no equal there or could stall a backtracking matcher. */
export function fromGo(source: string): Pattern | undefined {
  if (!translations.has(source)) translations.set(source, translate(source));
  return translations.get(source);
}

const SAMPLE_CHARACTERS = ["a1A-_.:/ ", "1aA-_.:/ "].map((first) => [
  ...first.split(""),
  ...Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i)),
]);

/** The same `variant` always makes the same choices: which alternative, which character, how many repeats. */
function sample(tokens: string[], variant: number): string {
  const alternatives = [""];
  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    if (token === "|") alternatives.push("");
    if (/^(?:[|^$]|\\b)$/.test(token)) continue;
    const atom = token.startsWith("(") ? undefined : new RegExp(`^${token}$`, "u");
    const text = atom
      ? (SAMPLE_CHARACTERS[variant % 2]?.find((c) => atom.test(c)) ?? "")
      : sample(tokens, variant);
    const repeat = new RegExp(`^${REPEAT}$`).test(tokens[0] ?? "") ? (tokens.shift() ?? "") : "{1}";
    const counts = { "*": "0,", "+": "1,", "?": "0,1" }[repeat.charAt(0)] ?? repeat.replace(/[{}?]/g, "");
    const [min = 0, max = min] = counts.split(",").map((count) => (count === "" ? Infinity : Number(count)));
    const wanted = variant === 3 ? 1 : atom ? 8 * (variant + 1) : variant;
    alternatives[alternatives.length - 1] += text.repeat(Math.max(min, Math.min(max, wanted)));
  }
  return alternatives[variant % alternatives.length] ?? "";
}

/** A few texts that a JavaScript pattern is likely to match. */
export function samplesOf(pattern: string): string[] {
  const tokens =
    pattern.replaceAll("[^]", ".").match(new RegExp(String.raw`\\u\{\w+\}|${TOKEN.source}`, "gu")) ?? [];
  return [...new Set([0, 1, 2, 3].map((variant) => sample([...tokens], variant)))];
}
