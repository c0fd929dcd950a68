import { passes } from "../../../src/schema/rules/check";
import type { ValueForm, ValueFormat, ValueRule } from "../../../src/schema/types";
import type { Value } from "../probe/configuration";
import { NO_DOUBLE_HYPHEN } from "./inferred-rules";
import { LONGEST_PROBE, parseMessage } from "./messages";
import { BAD_TEXT, SCREENING } from "./values";

// Tells the rules that a provider states in full from those that were only inferred from its responses.

/** The messages of the libraries that check these formats. A provider's own wording may cover more forms. */
const FORMAT_MESSAGES: readonly (readonly [RegExp, ...ValueFormat[]])[] = [
  [/is an invalid ARN: |cannot be parsed as an ARN|[Vv]alue must be a valid ARN/, "arn"],
  [
    /is not a valid (?:IPv[46] )?CIDR block|to (?:be|contain) a valid (?:IPv4 |CIDR |network )?(?:Value|CIDR)|invalid CIDR address|not valid IPv[46] CIDR|be parsed as a CIDR|CIDR that represents a network address/,
    "cidr",
    "ipv4-cidr",
    "ipv6-cidr",
    "network-cidr",
  ],
  [
    /to contain a valid IP(?:v[46] address)?, got|is not a valid IPv4 address|could not parse .* to IP address/,
    "ip",
    "ipv4",
    "ipv6",
  ],
  [
    /contains an invalid JSON|is not valid JSON|Invalid JSON String Value|Could not unmarshal policy data|value must be valid JSON/,
    "json",
  ],
  [/to be a base64 string|must be base64-encoded|illegal base64 data/, "base64"],
  [/to be a valid UUID/, "uuid"],
  [/to have a host, got|contains no host|to have a url with schema of/, "url"],
  [/to be a valid RFC3339 date|Invalid RFC3339 String Value|parsing time .* as "2006-01-02T/, "time"],
  [
    /time: invalid duration|cannot be parsed as a [dD]uration|must be a string containing a sequence of decimal/,
    "duration",
  ],
  [/expected 'P' period mark/, "iso-duration"],
  [/cannot parse '.*' as (?:int|float): strconv/, "number"],
];

/** Likewise for library messages that leave their list, range or pattern to be found by probing. */
const KIND_MESSAGES: Partial<Record<ValueRule["kind"], RegExp>> = {
  "one-of": /to be one of '', 'true', or 'false'/,
  range: /a valid port number/,
  pattern: /value must be a valid AWS account ID/,
};

const OFFERS_CHOICE = /\b(?:or|nor|either|unless|except)\b/i;

/** Only a standard message gives these rules, or else they refuse nothing but the empty string, which was probed. */
export function isAlwaysCertain(rule: ValueRule): boolean {
  if (rule.kind === "length") return rule.max === undefined ? rule.min === 1 : rule.max > LONGEST_PROBE;
  if (rule.kind === "multiple") return rule.of === 1;
  return rule.kind === "none-of" || rule.kind === "not-blank" || rule.kind === "prefix-length";
}

/** A value that breaks the rule, and so makes the provider print the message behind it. */
export function violationOf(rule: ValueRule, primitive: "string" | "number"): Value | undefined {
  const texts = ["Not valid! é", BAD_TEXT, "", "k"];
  const tooLong = rule.kind === "length" && rule.max ? ["k".repeat(rule.max + 1)] : [];
  const tooLarge = rule.kind === "range" && rule.max ? [rule.max + 1] : [];
  const numbers = [...SCREENING.number, ...tooLarge];
  const candidates = primitive === "number" ? numbers : [...texts, ...tooLong, ...numbers.map(String)];
  return candidates.find((value) => !passes(rule, value));
}

/** Lists and Azure IDs are refined after they are read, so their details may differ from the message's. */
function isSameRule(learned: ValueRule, read: ValueRule): boolean {
  const details = (rule: ValueRule): unknown[] => [
    rule.kind,
    "min" in rule ? rule.min : undefined,
    "max" in rule ? rule.max : undefined,
    "of" in rule && rule.of,
    "pattern" in rule && rule.pattern,
    "format" in rule && rule.format,
  ];
  return JSON.stringify(details(learned)) === JSON.stringify(details(read));
}

/** The values of a list that a message prints as `values are: [a b c]`. */
export function listedWords(message: string): string[] {
  return /values are: \[(.*)\]$/.exec(message)?.[1]?.split(" ") ?? [];
}

/** Whether a message in the provider's own words gives all of the rule, with no hint of an alternative. */
function isSpelledOut(rule: ValueRule, message: string, value: Value): boolean {
  if (OFFERS_CHOICE.test(message)) return false;
  if (rule.kind === "one-of") {
    const listed = listedWords(message);
    return listed.length > 0 && listed.every((word) => passes(rule, word));
  }
  if (rule.kind === "pattern") {
    const isQuoted = /\^.*\$|exactly \d+ digits/s.test(message);
    return isQuoted && parseMessage(message, value).rules.some((read) => isSameRule(rule, read));
  }
  if (rule.kind !== "range" && rule.kind !== "length") return false;
  const numbers = new Set(message.match(/(?<!\d)-?\d+/g)?.map(Number));
  return [rule.min, rule.max].every((bound) => bound === undefined || numbers.has(bound));
}

/** `messages` are the provider's errors about `value`, which breaks the rule. */
export function isStated(rule: ValueRule, value: Value, messages: readonly string[]): boolean {
  // A validator that takes special words may take more than were found.
  if (rule.except?.some((word) => word !== "" && Number.isNaN(Number(word)))) return false;
  return messages.some((message) => {
    const { standard, rules } = parseMessage(message, value);
    if (standard) return rules.some((read) => isSameRule(rule, read));
    if (messages.length === 1 && KIND_MESSAGES[rule.kind]?.test(message)) return true;
    if (rule.kind !== "format") return messages.length === 1 && isSpelledOut(rule, message, value);
    return FORMAT_MESSAGES.some(
      ([wording, ...formats]) => formats.includes(rule.format) && wording.test(message),
    );
  });
}

/**
 * Marks a rule as inferred. Rules about names were probed with every character in every place and with
 * lengths on both sides, so they are sure of plain names. The other kinds are sure only of the empty string.
 */
export function asInferred(rule: ValueRule): ValueRule {
  const isAboutNames =
    rule.kind === "characters" || rule.kind === "length" || isSameRule(rule, NO_DOUBLE_HYPHEN);
  const probedForms: ValueForm[] = isAboutNames ? ["empty", "name", "phrase"] : ["empty"];
  return { ...rule, probedForms };
}
