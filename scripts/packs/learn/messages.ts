import type { ValueFormat, ValueRule } from "../../../src/schema/types";
import type { Value } from "../probe/configuration";
import { fromGo, samplesOf } from "./patterns";
import { AZURE_PROVIDER, FORMAT_EXAMPLES, RESOURCE_GROUP } from "./values";

/** The rules that one error message states or suggests. */
export interface ParsedMessage {
  /** Interpretations of the message, each to be tested. */
  readonly rules: readonly ValueRule[];
  /** Values that test them, on both sides. */
  readonly probes: readonly Value[];
  /** The wording of one of the SDK's standard validators, whose meaning is known. Anything else is a guess from its keywords. */
  readonly standard: boolean;
  /** The values of a list that was printed without quotes, so that one with a space can't be told from two. */
  readonly words?: readonly string[];
}

/** `message` has `§` for the argument's name. `value` is the one that it is about. */
type Reader = (message: string, value: Value) => ParsedMessage | undefined;

const NUMBER = String.raw`\(?(-?\d+(?:\.\d+)?)\)?`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;

function standard(rule: ValueRule, ...probes: Value[]): ParsedMessage {
  return { rules: [rule], probes, standard: true };
}

/** Undoes Go's `%q`. */
function unquote(quoted: string): string {
  try {
    return JSON.parse(
      quoted.replace(/\\(?:x(\w\w)|.)/g, (all, hex) => (hex ? `\\u00${hex}` : all)),
    ) as string;
  } catch {
    return quoted.slice(1, -1);
  }
}

export function swapCase(text: string): string {
  return text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase();
}

const readList: Reader = (message, value) => {
  const [, negation, list] =
    /(?:expected § to (not )?be (?:one|any) of |value must be one of: |Valid Values: )\[(.*?)\](?:, got|\s*$)/s.exec(
      message,
    ) ?? [];
  if (list === undefined) return undefined;
  const isQuoted = list.startsWith('"');
  // Early versions of the framework quote each value twice.
  const items = isQuoted
    ? (list.match(new RegExp(QUOTED, "g")) ?? [])
        .map(unquote)
        .map((item) => (/^".*"$/.test(item) ? unquote(item) : item))
    : list.split(" ");
  const values = [...new Set<Value>(typeof value === "number" ? items.map(Number) : items)];
  if (negation)
    return standard({ kind: "none-of", values: values.filter((item) => isQuoted || item === value) });
  const cased = items.find((item) => swapCase(item) !== item && !items.includes(swapCase(item)));
  const probes = [...values.filter((item) => item !== "").slice(0, 2), ...(cased ? [swapCase(cased)] : [])];
  const parsed = standard({ kind: "one-of", values }, ...probes);
  return isQuoted || typeof value === "number" ? parsed : { ...parsed, words: items };
};

function boundsIn(text: string): { min?: number; max?: number } | undefined {
  const both = new RegExp(`^(?:in the range|between) ${NUMBER} (?:-|and) ${NUMBER}`).exec(text);
  const [, side, only] = new RegExp(`^at (least|most) ${NUMBER}(?:,|$)`).exec(text) ?? [];
  if (!both && !side) return undefined;
  const [min, max] = both ? [both[1], both[2]] : side === "least" ? [only] : [undefined, only];
  const exact = (bound: string | undefined): boolean => Math.abs(Number(bound)) <= Number.MAX_SAFE_INTEGER;
  return { ...(exact(min) && { min: Number(min) }), ...(exact(max) && { max: Number(max) }) };
}

/** Lengths beyond this are not tested. */
export const LONGEST_PROBE = 5000;

const readBounds: Reader = (message, value) => {
  const [, ofLength, rest = ""] =
    /^expected (length of )?"?§"? to be (.*)/s.exec(message) ??
    /Attribute § (?:(string length|UTF-8 character count)|value) must be (.*)/s.exec(message) ??
    [];
  const bounds = boundsIn(rest);
  if (!bounds) return undefined;
  const { min, max } = bounds;
  const edges = [...(min === undefined ? [] : [min, min - 1]), ...(max === undefined ? [] : [max, max + 1])];
  if (!ofLength) {
    // A validator of a provider's own may reuse the standard message, and yet pass round numbers beyond them.
    const numbers = [...edges, ...[(max ?? Infinity) * 100].filter(Number.isSafeInteger)];
    return standard(
      { kind: "range", ...bounds },
      ...(typeof value === "number" ? numbers : numbers.map(String)),
    );
  }
  const texts = edges
    .filter((length) => length > 0 && length <= LONGEST_PROBE)
    .map((length) => "k".repeat(length));
  return standard({ kind: "length", ...(min && { min }), ...(max !== undefined && { max }) }, ...texts);
};

const readPrefixLength: Reader = (message) => {
  const [min, max] =
    /with between (\d+) and (\d+) significant bits/.exec(message)?.slice(1).map(Number) ?? [];
  if (min === undefined || max === undefined) return undefined;
  const ranges = [min, min - 1, max, max + 1].map(
    (prefix) => `${max > 32 ? "fd00::" : "10.0.0.0"}/${prefix}`,
  );
  return standard({ kind: "prefix-length", min, max }, ...ranges);
};

const SIMPLE_MESSAGES: readonly (readonly [RegExp, ValueRule, ...Value[]])[] = [
  [/to not be an empty string or whitespace/, { kind: "not-blank" }, " "],
  [/to not be an empty string|^§ must not be empty/, { kind: "length", min: 1 }, " "],
  [/to be an empty string/, { kind: "one-of", values: [""] }],
  [/must be a whole number|is not an integer/, { kind: "multiple", of: 1 }, 1],
  [/^Invalid or unknown key$/, { kind: "one-of", values: [] }],
];

const readPlain: Reader = (message) => {
  const divisor = Number(/expected § to be divisible by (\d+)/.exec(message)?.[1]);
  if (divisor > 0) return standard({ kind: "multiple", of: divisor }, divisor, divisor * 8, divisor * 8 + 1);
  const [, ...demand] = SIMPLE_MESSAGES.find(([wording]) => wording.test(message)) ?? [];
  const [rule, ...probes] = demand;
  return rule && standard(rule, ...probes);
};

const readPattern: Reader = (message) => {
  const quoted = new RegExp(`(?:to|n't|did not) match reg(?:ular expression|exp?) (${QUOTED})`).exec(
    message,
  )?.[1];
  const bare = /must match regular expression '(.*)', got/s.exec(message)?.[1];
  const source = quoted ? unquote(quoted) : bare;
  const pattern = source === undefined ? undefined : fromGo(source);
  return pattern && standard({ kind: "pattern", ...pattern }, ...samplesOf(pattern.pattern));
};

const readAzureId: Reader = (message, value) => {
  const example = /^parsing ".*?": parsing .*Expected an? [\w ]+ ID that matched.*?\n> (\/\S*)/s.exec(
    message,
  )?.[1];
  if (example) {
    const fixed = [
      ...message.matchAll(
        /should be the (?:literal value "|name of the Resource Provider \[for example ')([^"']+)/g,
      ),
    ];
    const names = fixed.map(([, name]) => name);
    const target = names.slice(names.lastIndexOf("providers") + 1).join("/");
    return standard(
      { kind: "format", format: "azure-id", ...(target && { target }) },
      example,
      `${AZURE_PROVIDER}/a/b`,
    );
  }
  // The older parsers name one missing part at a time.
  const missing = /ID was missing the .(\w+). element/.exec(message)?.[1];
  if (!missing && !/^(?:parsing ".*" as an? \w+ ID: |cannot parse "§" as a resource id)/s.test(message))
    return undefined;
  const path = String(value);
  const next =
    missing && path.startsWith(AZURE_PROVIDER) && !path.includes(`/${missing}/`)
      ? [`${path}/${missing}/example`]
      : [];
  return standard({ kind: "format", format: "azure-id" }, AZURE_PROVIDER, RESOURCE_GROUP, ...next);
};

const FORMAT_KEYWORDS: readonly (readonly [RegExp, ...ValueFormat[]])[] = [
  [/CIDR|number of bits/i, "cidr", "ipv4-cidr", "ipv6-cidr", "network-cidr"],
  [/\bIP(?:v[46])?\b/i, "ip", "ipv4", "ipv6"],
  [/\bARN\b/i, "arn"],
  [/Azure ID|resource id|parsing .* ID|parse .* ID/is, "azure-id"],
  [/JSON/i, "json"],
  [/base-?64/i, "base64"],
  [/[UG]UID/i, "uuid"],
  [/\bUR[LI]\b|to have a host/i, "url"],
  [/e-?mail/i, "email"],
  [/RFC ?3339|parsing time/i, "time"],
  [/duration/i, "duration", "iso-duration"],
  [/period mark|ISO ?8601/i, "iso-duration"],
  [/strconv\.(?:Atoi|Parse[IUF])|as (?:an? )?(?:int|float)|\d-bit integer/, "number"],
];

/** Formats that a free-form message mentions, and patterns and prefixes that it quotes. */
function guess(message: string): ParsedMessage {
  const formats = new Set(
    FORMAT_KEYWORDS.flatMap(([keyword, ...formats]) => (keyword.test(message) ? formats : [])),
  );
  const schemes = /url with schema of: "([\w,]+)"/.exec(message)?.[1];
  const prefix = /(?:begin|start)s? with (?:the prefix )?["'`]?([\w:/.]+[-:/_])["'`]?(?![\w-])/.exec(
    message,
  )?.[1];
  const quoted =
    /\(?(?<!\[)\^.*\$\)?/s.exec(message)?.[0] ??
    /(?:match|pattern|expression):? ["'`]?(\S*[[\\]\S*?)["'`]?\)?(?:, got.*)?$/s.exec(message)?.[1];
  const digits = /\bor\b/.test(message)
    ? undefined
    : (/(\d+)[ -]digit/.exec(message)?.[1] ?? (/account ID/i.test(message) && "12"));
  const sources = [
    ...(digits ? [`^\\d{${digits}}$`] : []),
    ...(quoted ? [quoted, quoted.replace(/^\(|\)$/g, ""), unquote(`"${quoted}"`)] : []),
    ...(prefix ? [`^${prefix.replaceAll(".", "\\.")}`] : []),
  ];
  const patterns = [...new Set(sources)].flatMap((source) => fromGo(source) ?? []);
  return {
    standard: false,
    rules: [
      ...[...formats].map(
        (format): ValueRule => ({
          kind: "format",
          format,
          ...(format === "url" && schemes && { target: schemes }),
        }),
      ),
      ...patterns.map((pattern): ValueRule => ({ kind: "pattern", ...pattern })),
    ],
    probes: [
      ...[...formats].flatMap((format) => FORMAT_EXAMPLES[format]),
      ...(schemes?.split(",").map((scheme) => `${scheme}://example.com`) ?? []),
      ...(formats.has("url") ? ["ftp://example.com"] : []),
      ...patterns.flatMap(({ pattern }) => samplesOf(pattern)),
      ...(prefix
        ? ["example", "0123abcd", "0123456789abcdef0", "example/a"].map((rest) => prefix + rest)
        : []),
    ],
  };
}

const READERS = [readList, readBounds, readPrefixLength, readPlain, readPattern, readAzureId];

export function parseMessage(message: string, value: Value): ParsedMessage {
  for (const read of READERS) {
    const parsed = read(message, value);
    if (parsed) return parsed;
  }
  // Keywords in the echo of a value say nothing about the rule.
  const echo = String(value);
  return guess(echo.length > 3 ? message.replaceAll(echo, "…") : message);
}
