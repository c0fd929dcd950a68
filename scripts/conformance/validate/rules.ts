import { INFERRED_RULE_NOTE } from "../../../src/checks/body/rules";
import { checkModule } from "../../../src/checks/check-module";
import { packsOnDisk } from "../../../src/cli/schemas";
import { indexLines } from "../../../src/hcl/lines";
import { providerName } from "../../../src/schema/address";
import { rawTypes } from "../../../src/schema/raw";
import type { PackId, TypeSchema } from "../../../src/schema/types";
import { pushTo } from "../../../src/terraform/cache";
import { openProject } from "../../../src/terraform/project";
import { isAboutPresence, relationErrorOf } from "../../packs/probe/relation-errors";
import { type Configuration, fileText } from "../../packs/probe/configuration";
import { Journal } from "../../packs/probe/journal";
import {
  BATCH_SIZE,
  type LineError,
  type CrashingTypes,
  validateBlocks,
} from "../../packs/probe/validate-blocks";
import { type Member, typeKey } from "../../packs/probe/members";
import { rawProvider } from "../../packs/schemas";
import { contextFor, percent } from "../../sweep/corpus";
import { seeded } from "../../sweep/random";
import { requiredProviders } from "../../toolchain/releases";
import { type Case, casesWithValues, refusedCases, type Sampling, sampleCases } from "./rules-cases";

export interface RuleFigures {
  readonly title: string;
  readonly cases: number;
  readonly rejected: number;
  /** Of the rejected values, how many get only a warning, from an inferred rule. */
  readonly warned: number;
  /** Values that the provider rejects and Groundplan doesn't report, each with the provider's message. */
  readonly misses: readonly string[];
  readonly falseErrors: readonly string[];
  /** Values that the provider accepts and an inferred rule warns about. */
  readonly falseWarnings: readonly string[];
}

type Errors = readonly LineError[];

interface Reported {
  readonly ours: Errors;
  readonly warnings: Errors;
}

interface Comparison extends Reported {
  readonly theirs: Errors;
}

/** The errors that `groundplan validate` reports in each block, and its warnings from inferred rules. */
async function checkBlocks(pack: PackId, configurations: readonly Configuration[]): Promise<Reported[]> {
  const files = new Map(configurations.map((each, i) => [`${i}.tf`, fileText(each, `case${i}`)]));
  const project = openProject(files.set("main.tf", `${requiredProviders([pack])}variable "unknown" {}\n`));
  const context = await contextFor({ project, module: project.module("") });
  const errors = new Map<string, LineError[]>();
  const warnings = new Map<string, LineError[]>();
  for (const { severity, file, span, detail } of checkModule(context)) {
    const { line } = indexLines(files.get(file) ?? "").positionAt(span.start);
    if (severity === "error") pushTo(errors, file, [line, detail]);
    else if (detail.endsWith(INFERRED_RULE_NOTE)) pushTo(warnings, file, [line, detail]);
  }
  return configurations.map((_, i) => ({
    ours: errors.get(`${i}.tf`) ?? [],
    warnings: warnings.get(`${i}.tf`) ?? [],
  }));
}

/** The provider's and our errors for each block. Types that crash the provider are left out. */
async function validateCases(pack: PackId, cases: readonly Case[]): Promise<Map<Configuration, Comparison>> {
  const blocks = [...new Set(cases.flatMap(({ withValue, control }) => [withValue, control]))];
  const crashing: CrashingTypes = new Journal();
  const results = new Map<Configuration, Comparison>();
  for (let start = 0; start < blocks.length; start += BATCH_SIZE) {
    const batch = blocks.slice(start, start + BATCH_SIZE);
    const [theirs, ours] = [await validateBlocks(pack, batch, crashing), await checkBlocks(pack, batch)];
    batch.forEach(
      (block, i) => theirs[i] && ours[i] && results.set(block, { theirs: theirs[i], ...ours[i] }),
    );
  }
  return new Map([...results].filter(([{ type }]) => !crashing.get(typeKey(type))));
}

function added(errors: Errors, control: Errors): Errors {
  return errors.filter(([, text]) => !control.some(([, known]) => known === text));
}

/** Our errors in a block in which the provider has none, or that the value adds where it adds none of the provider's. */
function falseErrorsIn(withValue: Comparison, control: Comparison): Errors {
  if (control.theirs.length === 0 && control.ours.length > 0) return control.ours;
  if (withValue.theirs.length === 0) return withValue.ours;
  // The older SDK demands an argument's companions even while it is unknown, so the control has that error too.
  const needsOther = withValue.theirs.some(([, text]) => relationErrorOf(text) === "needs-other");
  if (needsOther || added(withValue.theirs, control.theirs).length > 0) return [];
  // An error in a filler value may be only a warning of ours in the control, beside the unknown value.
  return added(withValue.ours, control.ours).filter(
    ([line]) => !withValue.theirs.some(([other]) => other === line),
  );
}

function report({ member, value }: Case, [[, error] = [0, ""]]: Errors): string {
  return `${member.type.name}.${member.path} = ${JSON.stringify(value)}: ${error.replace(/\s+/g, " ").slice(0, 200)}`;
}

/**
 * The errors about the case's own value. Making it known also exposes others, about missing companions and
 * about the values that fill the rest of its block. Inside a set, a provider's errors point at the block.
 */
function aboutValue({ member, value, withValue }: Case, errors: Errors): Errors {
  const name = new RegExp(String.raw`\b${member.name}\b`);
  const isQuoted = (text: string): boolean => String(value).length > 2 && text.includes(String(value));
  return errors.filter(([line, text]) => {
    const onLine = withValue.lines.get(line);
    if (isAboutPresence(text)) return false;
    return onLine && !onLine.body ? onLine === member : name.test(text) || isQuoted(text);
  });
}

/** A value counts as rejected, or as reported, only for an error that the same block doesn't have with it unknown. */
function tally(
  title: string,
  cases: readonly Case[],
  results: ReadonlyMap<Configuration, Comparison>,
): RuleFigures {
  const figures = {
    title,
    cases: 0,
    rejected: 0,
    warned: 0,
    misses: [] as string[],
    falseErrors: [] as string[],
    falseWarnings: [] as string[],
  };
  for (const each of cases) {
    const [withValue, control] = [results.get(each.withValue), results.get(each.control)];
    if (!withValue || !control) continue;
    const isOnItsLine = ([line]: LineError): boolean => each.withValue.lines.get(line) === each.member;
    const theirs = aboutValue(each, added(withValue.theirs, control.theirs));
    const ours = added(withValue.ours, control.ours).filter(isOnItsLine);
    figures.cases++;
    if (theirs.length > 0) figures.rejected++;
    const warnings = added(withValue.warnings, control.warnings).filter(isOnItsLine);
    if (theirs.length > 0 && ours.length === 0) {
      if (warnings.length > 0) figures.warned++;
      else figures.misses.push(report(each, theirs));
    }
    if (theirs.length === 0 && warnings.length > 0) figures.falseWarnings.push(report(each, warnings));
    const wrong = falseErrorsIn(withValue, control);
    if (wrong.length > 0) figures.falseErrors.push(report(each, wrong));
  }
  return figures;
}

const titleOf = (pack: PackId, what: string): string => `${providerName(pack)} ${pack.version}, ${what}`;

/** The figures of each sampling, in order. */
export async function compareRules(
  pack: PackId,
  samplings: readonly Sampling[],
  seed: number,
  count: number,
): Promise<RuleFigures[]> {
  const types = rawTypes(providerName(pack), await rawProvider(pack));
  const samples = samplings.map((sampling) => sampleCases(types, sampling, count, seeded(seed)));
  const results = await validateCases(pack, samples.flat());
  return samplings.map(({ title }, i) => tally(titleOf(pack, title), samples[i] ?? [], results));
}

async function* typesOf(pack: PackId): AsyncGenerator<TypeSchema> {
  const source = packsOnDisk();
  const { types } = await source.index(pack);
  for (const kind of ["resource", "data", "ephemeral"] as const) {
    for (const name of types[kind]) yield source.type(pack, kind, name);
  }
}

/** A random sample meets few of the rules. This looks for a false error in each of them. */
export async function compareEveryRule(pack: PackId, seed: number): Promise<RuleFigures> {
  const random = seeded(seed);
  const cases: Case[] = [];
  for await (const type of typesOf(pack)) cases.push(...refusedCases(type, random));
  return tally(titleOf(pack, "every rule"), cases, await validateCases(pack, cases));
}

/** The figures for each titled source of values, on the text arguments that have a rule. */
export async function compareValues(
  pack: PackId,
  sources: ReadonlyMap<string, (member: Member) => readonly string[]>,
): Promise<RuleFigures[]> {
  const samples = [...sources].map(([title, valuesOf]) => ({ title, valuesOf, cases: [] as Case[] }));
  for await (const type of typesOf(pack)) {
    for (const { valuesOf, cases } of samples) cases.push(...casesWithValues(type, valuesOf));
  }
  const results = await validateCases(
    pack,
    samples.flatMap(({ cases }) => cases),
  );
  return samples.map(({ title, cases }) => tally(titleOf(pack, title), cases, results));
}

export function describeRuleFigures(figures: RuleFigures): string {
  const { title, cases, rejected, warned, misses, falseErrors, falseWarnings } = figures;
  const reported = rejected - misses.length;
  const line =
    `${title}: ${cases} cases, ${rejected} rejected, ${reported} reported (${percent(reported, rejected)}): ` +
    `${reported - warned} errors and ${warned} warnings; ${falseErrors.length} false errors, ${falseWarnings.length} false warnings`;
  return [
    line,
    ...falseErrors.map((error) => `  false error: ${error}`),
    ...falseWarnings.map((warning) => `  false warning: ${warning}`),
  ].join("\n");
}
