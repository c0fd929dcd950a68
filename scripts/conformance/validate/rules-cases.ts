import { readFileSync } from "node:fs";
import type { RawType } from "../../../src/schema/raw";
import { checkValue } from "../../../src/schema/rules/check";
import type { TypeSchema, ValueRule } from "../../../src/schema/types";
import {
  type Configuration,
  configure,
  type Filler,
  UNKNOWN,
  type Value,
  valueCode,
} from "../../packs/probe/configuration";
import {
  selfAndAncestors,
  type Member,
  primitiveOf,
  typeWithRules,
  wholeType,
} from "../../packs/probe/members";
import type { Random } from "../../sweep/random";

export interface Sampling {
  readonly title: string;
  readonly kind: "resource" | "data";
  readonly takes: (member: Member) => boolean;
  /** What the other required arguments of a nested block are. The older SDK checks none beside an unknown. */
  readonly filler: Filler;
}

export interface Case {
  readonly member: Member;
  readonly value: Value;
  readonly withValue: Configuration;
  /** The same block with the value unknown, to tell which errors are the value's. */
  readonly control: Configuration;
}

const isCollection = ({ attribute }: Member): boolean => typeof attribute?.type !== "string";
const isInAttribute = (member: Member): boolean =>
  selfAndAncestors(member).some(({ attribute }) => attribute?.nested?.asBlocks);

export const ARGUMENTS: Sampling = {
  title: "arguments",
  kind: "resource",
  takes: (member) => !isCollection(member) && !isInAttribute(member),
  filler: "unknown",
};

export const SAMPLINGS: readonly Sampling[] = [
  ARGUMENTS,
  {
    title: "nested arguments",
    kind: "resource",
    takes: (member) => ARGUMENTS.takes(member) && member.path.includes("."),
    filler: "known",
  },
  { title: "list and map items", kind: "resource", takes: isCollection, filler: "unknown" },
  { title: "attributes as blocks", kind: "resource", takes: isInAttribute, filler: "known" },
  { title: "data sources", kind: "data", takes: () => true, filler: "unknown" },
];

// Made apart from the values that rules are learned from, so that the figures say how well the rules generalise.
const WORDS =
  `web prod backup data api team staging logs cache primary standard premium enabled disabled public private
  basic fast small large daily weekly none default auto manual yes off https tcp linux admin test`.split(
    /\s+/,
  );

const ODD_TEXTS =
  `0 -1 99999 42 2.5 192.168.1.0/24 192.168.1.7/24 172.16.0.300 eu-west-2 westeurope ops@corp.io corp.io
  www.corp.io/path https://corp.io/hook?a=1 2031-06-30 12:30 5m v2.1 a arn:aws:sqs:eu-west-2:111122223333:jobs
  vpc-0a1b2c3d ami-0fedcba9876543210 {} P@ssw0rd-2031 café`
    .split(/\s+/)
    .concat("");

const NUMBERS = [0, -1, 99999, 0, -1, 99999, 1, 8, 45, 250, 4096, 1000000, 2.5];

function randomText(random: Random): string {
  const word = (): string => random.pick(WORDS) ?? "";
  const capital = (): string => word().replace(/^./, (first) => first.toUpperCase());
  const makers = [
    () => `${capital()} ${capital()}`,
    () => `My ${capital()} ${capital()} ${random.below(100)}`,
    word,
    capital,
    () => word().toUpperCase(),
    () => `${word()}-${word()}-${random.below(100)}`,
    () => `${capital()}_${word()}`,
    () => `${random.pick(["-", "_", "1", ""])}${word()}${random.pick(["!", "-", ".", "/", "#1"])}`,
    () => random.pick(ODD_TEXTS) ?? "",
    () => random.pick(ODD_TEXTS) ?? "",
  ];
  return random.pick(makers)?.() ?? "";
}

function randomValue(member: Member, random: Random): Value {
  return primitiveOf(member) === "number" ? (random.pick(NUMBERS) ?? 0) : randomText(random);
}

function casesOf(member: Member, values: readonly Value[], filler: Filler): Case[] {
  const withCode = (code: string): Configuration => configure(member.type, new Map([[member, code]]), filler);
  const control = withCode(UNKNOWN);
  return values.map((value) => ({ member, value, withValue: withCode(valueCode(member, value)), control }));
}

/** One probably invalid value in one random argument, for each of `count` random types. */
export function sampleCases(
  types: readonly RawType[],
  sampling: Sampling,
  count: number,
  random: Random,
): Case[] {
  const pool = types.filter(({ kind }) => kind === sampling.kind);
  const cases: Case[] = [];
  while (cases.length < count) {
    const [raw] = pool.splice(random.below(pool.length), 1);
    if (!raw) break;
    const type = wholeType(raw);
    // Nobody sets a resource's `id`, and counting it would flatter the figures.
    const members = [...type.members.values()].filter(
      (member) => primitiveOf(member) && sampling.takes(member) && member.path !== "id",
    );
    const member = random.pick(members);
    if (member) cases.push(...casesOf(member, [randomValue(member, random)], sampling.filler));
  }
  return cases;
}

/** A provider states these explicitly. The other kinds may have been inferred. */
const STATED = new Set<ValueRule["kind"]>(["one-of", "none-of", "length", "not-blank"]);
const DRAWS = 30;

function justOutside(rule: ValueRule): number[] {
  if (rule.kind !== "range") return [];
  return [(rule.min ?? -Infinity) - 1, (rule.max ?? Infinity) + 1].filter(Number.isSafeInteger);
}

/** For every argument of a type that has a rule, random values that the rule refuses. */
export function refusedCases(type: TypeSchema, random: Random): Case[] {
  return [...typeWithRules(type).members.values()].flatMap((member) => {
    const rules = member.attribute?.rules ?? [];
    if (rules.length === 0) return [];
    const drawn = new Set(Array.from({ length: DRAWS }, () => randomValue(member, random)));
    const refused = [...drawn].filter((value) => checkValue(rules, value));
    const sample = refused.slice(0, rules.every(({ kind }) => STATED.has(kind)) ? 1 : 3);
    const edges = primitiveOf(member) === "number" ? rules.flatMap(justOutside) : [];
    return casesOf(
      member,
      [...new Set([...sample, ...edges.filter((value) => checkValue(rules, value))])],
      "known",
    );
  });
}

/** For every text argument of a type that has a rule, the given values. */
export function casesWithValues(type: TypeSchema, valuesOf: (member: Member) => readonly string[]): Case[] {
  return [...typeWithRules(type).members.values()].flatMap((member) => {
    const values = member.attribute?.rules && primitiveOf(member) === "string" ? valuesOf(member) : [];
    return values.length > 0 ? casesOf(member, values, "known") : [];
  });
}

/** Reads `realistic-cases.txt`, and returns a lookup of each resource argument's values. */
export function writtenValues(): (member: Member) => readonly string[] {
  const text = readFileSync(new URL("realistic-cases.txt", import.meta.url), "utf8");
  const values = new Map(
    [...text.matchAll(/^([\w.]+) = (.*)$/gm)].map(([, argument, list = ""]) => [argument, list.split(" | ")]),
  );
  return ({ type, path }) => (type.kind === "resource" ? (values.get(`${type.name}.${path}`) ?? []) : []);
}
