import { parseExpression } from "../../../src/hcl/parse";
import { evaluate } from "../../../src/terraform/eval/evaluate";
import { encodeJson } from "../../../src/terraform/functions/json";
import { isKnown } from "../../../src/terraform/values/value";
import { percent } from "../../sweep/corpus";
import { type Random, seeded } from "../../sweep/random";
import { run, withFiles } from "../../toolchain/terraform";
import { GRAMMAR } from "./expression-grammar";

const ERROR = "(error)";
const UNKNOWN = "(unknown)";
const MAX_DEPTH = 3;
const TOP_SORTS = [
  "string",
  "string",
  "string",
  "number",
  "bool",
  "strings",
  "map",
  "any",
  "any",
  "careless",
];

/** Names that may stand for a value of each sort. */
type Variables = Readonly<Record<string, readonly string[]>>;

function generate(sort: string, depth: number, random: Random, variables: Variables): string {
  const rules = GRAMMAR[sort];
  if (!rules) return `<${sort}>`;
  const standIn = depth < MAX_DEPTH && random.below(4) === 0 ? random.pick(variables[sort] ?? []) : undefined;
  if (standIn !== undefined) return standIn;
  const form = (depth > 0 && random.pick(rules.forms)) || (random.pick(rules.leaves) ?? "");
  return form.replace(/<([a-z ]+)>/g, (_, inner: string) =>
    generate(inner, random.below(depth), random, variables),
  );
}

export function generateExpressions(seed: number, count: number, variables: Variables = {}): string[] {
  const random = seeded(seed);
  const expressions = new Set<string>();
  while (expressions.size < count) {
    expressions.add(
      generate(random.pick(TOP_SORTS) ?? "any", MAX_DEPTH, random, variables).replaceAll("#{", "${"),
    );
  }
  return [...expressions];
}

/** Each value as JSON, from one run of `terraform console`. */
async function terraformValues(expressions: readonly string[]): Promise<string[]> {
  const items = expressions.map((source) => `try(jsonencode(${source}), "${ERROR}"),\n`);
  const { stdout, stderr } = await withFiles(
    { "main.tf": `locals {\nall = [\n${items.join("")}]\n}\n` },
    (dir) => run(dir, ["console", "-no-color"], { input: "base64encode(jsonencode(local.all))\n" }),
  );
  const encoded = /^"(.*)"$/m.exec(stdout)?.[1];
  if (encoded === undefined) throw new Error(`terraform console failed:\n${stdout}${stderr}`);
  return JSON.parse(Buffer.from(encoded, "base64").toString()) as string[];
}

function ownValue(source: string): string {
  const { expression } = parseExpression(source);
  if (!expression) return "(does not parse)";
  const { value, fault } = evaluate(expression);
  return fault ? ERROR : isKnown(value) ? encodeJson(value).normalize() : UNKNOWN;
}

export interface ExpressionFigures {
  /** How many have a value in Terraform, and for how many of those we know it. */
  readonly valued: number;
  readonly known: number;
  /** How many Terraform rejects, and for how many of those we do too. */
  readonly rejected: number;
  readonly caught: number;
  readonly disagreements: readonly string[];
}

export async function compareExpressions(expressions: readonly string[]): Promise<ExpressionFigures> {
  const expected = await terraformValues(expressions);
  const cases = expressions.map((source, i) => ({ source, theirs: expected[i], ours: ownValue(source) }));
  const valued = cases.filter(({ theirs }) => theirs !== ERROR);
  return {
    valued: valued.length,
    known: valued.filter(({ ours }) => ours !== UNKNOWN).length,
    rejected: cases.length - valued.length,
    caught: cases.filter(({ ours, theirs }) => theirs === ERROR && ours === ERROR).length,
    disagreements: cases
      .filter(({ ours, theirs }) => ours !== UNKNOWN && ours !== theirs)
      .map(({ source, ours, theirs }) => `${source}\n  Terraform:  ${theirs}\n  Groundplan: ${ours}`),
  };
}

export function describeExpressions({
  valued,
  known,
  rejected,
  caught,
  disagreements,
}: ExpressionFigures): string {
  return [
    `Expressions: ${valued} with a value, ${percent(known, valued)} of them known; ` +
      `${rejected} errors, ${percent(caught, rejected)} of them caught; ${disagreements.length} disagreements.`,
    ...disagreements,
  ].join("\n");
}
