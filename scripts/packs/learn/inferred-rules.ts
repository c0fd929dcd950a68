import { CHARACTER_CLASSES, PUNCTUATION } from "../../../src/schema/rules/describe";
import type { ValueRule } from "../../../src/schema/types";
import { findEdge, numbersNear } from "./bounds";
import type { Observations, Proposal } from "./observations";
import { shapeRules } from "./shape-rules";
import { BAD_TEXT, NAME_ALTERNATIVES, NAMES, NUMBERS } from "./values";

// Rules for validators that have only free-form messages, inferred from the values that they accept.

const CLASSES = Object.values(CHARACTER_CLASSES);
const ONE_OF_EACH = ["q", "Q", "7"];
export const NO_DOUBLE_HYPHEN: ValueRule = {
  kind: "pattern",
  pattern: "^(?![^]*--)",
  hint: "no two hyphens in a row",
};

/** The printable characters in a text, where one letter or digit stands for all of its class. */
function charactersIn(text: string): string {
  const classes = CLASSES.filter((members) => members.split("").some((member) => text.includes(member)));
  return [...classes, ...PUNCTUATION.split("").filter((mark) => text.includes(mark))].join("");
}

type Place = "any" | "first" | "last";

const ENDS = ["first", "last"] as const;

/** Adding a character keeps all else that made the name valid; only a name of fixed length has one replaced. */
function withCharacter(name: string, part: string, place: Place, isFixed: boolean): string {
  const cut = isFixed ? part.length : 0;
  const at = { any: Math.floor(name.length / 2), first: 0, last: name.length - cut }[place];
  return name.slice(0, at) + part + name.slice(at + cut);
}

function characterRules(name: string, observed: Observations): Proposal {
  const longer = `${name}${name.at(-1)}`;
  if (!observed.probed.has(longer)) return { rules: [], probes: [longer] };
  const probeOf = (part: string, place: Place): string =>
    withCharacter(name, part, place, observed.rejects(longer));
  const texts = observed.accepted.map(String);
  const seen = {
    any: texts,
    first: texts.map((text) => text.slice(0, 1)),
    last: texts.map((text) => text.slice(-1)),
  };
  const parts = [...ONE_OF_EACH, ...PUNCTUATION.split("")];
  // A character is forbidden only if it was rejected at that place, and no accepted value has it there.
  const allowedAt = (place: Place, candidates: readonly string[]): string =>
    charactersIn(
      [...seen[place], ...candidates.filter((part) => !observed.rejects(probeOf(part, place)))].join(""),
    );
  const anywhere = allowedAt("any", parts);
  // An accent takes two bytes, which a name of fixed length has no room for.
  const noAccents = observed.accepts(longer) && observed.rejects(probeOf("é", "any"));
  const usable = parts.filter((part) => anywhere.includes(part));
  // A pattern such as `^\w+[^_]$` lets nearly anything stand at one end.
  const forbidden = parts.filter((part) => observed.rejects(probeOf(part, "any"))).slice(-1);
  const strictEnds = ENDS.filter((end) => !forbidden.some((part) => observed.accepts(probeOf(part, end))));
  const place = strictEnds.length === ENDS.length ? "any" : "inner";
  const rules: ValueRule[] = [
    { kind: "characters", place, allowed: anywhere, ...(noAccents && { noAccents }) },
    ...strictEnds.map(
      (end): ValueRule => ({ kind: "characters", place: end, allowed: allowedAt(end, usable) }),
    ),
    ...(observed.accepts(probeOf("-", "any")) && observed.rejects(probeOf("--", "any"))
      ? [NO_DOUBLE_HYPHEN]
      : []),
  ];
  const inside = [
    ...[...parts, "--", "é"].map((part) => probeOf(part, "any")),
    // A validator that checks the length, as one for base64 does, may take out spaces first.
    ...(["any", ...ENDS] as const).map((at) => withCharacter(name, " ", at, false)),
  ];
  // Validators that allow nearly every character seldom restrict the ends.
  const atEnds = usable.length > 25 ? [" ", "-", ".", "_", "/"] : usable;
  const ends = [...ONE_OF_EACH, ...atEnds, ...forbidden].flatMap((part) =>
    ENDS.map((end) => probeOf(part, end)),
  );
  return {
    rules: rules.flatMap((rule) => observed.testedBothWays(rule)),
    probes: inside.every((text) => observed.probed.has(text)) ? ends : inside,
  };
}

function lengthRule(name: string, observed: Observations): Proposal {
  const stretch = (length: number, unit = name): string =>
    unit.repeat(Math.ceil(length / unit.length)).slice(0, length);
  const lengths = (texts: readonly unknown[]): number[] =>
    texts.map(String).flatMap((text) => (text === stretch(text.length) ? [text.length] : []));
  const accepted = lengths(observed.accepted).filter((length) => length > 0);
  const rejected = lengths(observed.rejections.map(({ value }) => value));
  const [low, high] = [findEdge(accepted, rejected, -1), findEdge(accepted, rejected, 1)];
  const hints = numbersNear(observed.freeText).filter((length) => length > 0 && length < BAD_TEXT.length);
  const beyond = (bound: number): string[] => [
    // The limit may be on each part of a name, as in a host name or a path.
    ...[".", "/", "-"].map((separator) => `${stretch(bound, name + separator).slice(0, -1)}kwz`),
    // Or there may be none, but lengths that come in steps, as those of base64 do.
    stretch(2 * bound),
  ];
  const longer = high.bound === undefined ? [] : beyond(high.bound);
  const bounds = [{ min: low.bound, max: high.bound }, { min: low.bound }, { max: high.bound }];
  const rules = bounds.flatMap((bound) => observed.testedBothWays({ kind: "length", ...bound }));
  const probes = [1, BAD_TEXT.length, ...hints];
  const started = probes.every((length) => observed.probed.has(stretch(length)));
  const all = started ? [...low.probes, ...high.probes] : probes;
  const isTested = longer.every((text) => observed.probed.has(text));
  return {
    rules: isTested ? rules.slice(0, 1) : [],
    probes: [...all.map((length) => stretch(length)), ...longer],
  };
}

function textRules(observed: Observations): Proposal {
  if (!NAMES.every((name) => observed.probed.has(name))) return { rules: [], probes: NAMES };
  const name = NAMES.find((each) => observed.accepts(each));
  if (name === undefined) return shapeRules(observed);
  const parts = [lengthRule(name, observed), characterRules(name, observed)];
  return {
    rules: parts.flatMap(({ rules }) => rules),
    probes: [...NAME_ALTERNATIVES, ...parts.flatMap(({ probes }) => probes)],
  };
}

/** If a message shows the number with a unit, the unit comes from another argument, and so do the limits. */
function dependsOnUnit({ rejections }: Observations): boolean {
  return rejections.some(({ messages }) => messages.some((message) => /got:? -?\d+h\d+m/.test(message)));
}

function numberRules(observed: Observations): Proposal {
  if (dependsOnUnit(observed)) return { rules: [], probes: [] };
  const hints = numbersNear(observed.freeText);
  const first = [...NUMBERS, ...hints, ...numbersNear(observed.description)];
  if (!first.every((number) => observed.probed.has(number))) return { rules: [], probes: first };
  const rejected = observed.rejections.map(({ value }) => Number(value)).filter(Number.isInteger);
  const whole = observed.accepted.map(Number).filter(Number.isInteger);
  // Many ranges take 0 or -1 as well, for "off" or "no limit".
  const positive = whole.filter((number) => number > 0);
  const accepted =
    positive.length > 0 && rejected.some((n) => n >= 0 && n < Math.min(...positive)) ? positive : whole;
  const edges = ([-1, 1] as const).map((direction) => {
    const { bound, probes } = findEdge(accepted, rejected, direction);
    if (bound === undefined) return { bound, probes };
    // Where accepted numbers come in steps, the last one seen need not be the last there is.
    const isSure = bound <= 1 || hints.includes(bound) || observed.accepts(bound - direction);
    const outside = observed.accepted.some((number) => !Number.isInteger(number))
      ? [bound + direction / 2]
      : [];
    const isStep = direction === 1 && observed.rejects(bound - 1);
    const further = isSure && isStep ? [2, 4, 10].map((factor) => bound * factor) : [];
    return { bound: isSure ? bound : undefined, probes: [bound - direction, ...outside, ...further] };
  });
  const [min, max] = edges.map(({ bound }) => bound);
  const ranges = [{ min, max }, { min }, { max }].flatMap((bounds) =>
    observed.testedBothWays({ kind: "range", ...bounds }),
  );
  const step = Number(
    /(?:increments|multiples?) of (\d+)|divisible by (\d+)/.exec(observed.freeText)?.slice(1).find(Boolean),
  );
  const steps = step > 1 ? observed.testedBothWays({ kind: "multiple", of: step }) : [];
  return { rules: [...ranges.slice(0, 1), ...steps], probes: edges.flatMap(({ probes }) => probes) };
}

export function inferredRules(observed: Observations): Proposal {
  return observed.primitive === "string" ? textRules(observed) : numberRules(observed);
}
