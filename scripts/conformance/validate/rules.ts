import { checkModule } from "../../../src/model/checks/check-module";
import { pushTo } from "../../../src/model/cache";
import { openProject } from "../../../src/model/project";
import { providerName } from "../../../src/schema/address";
import { rawTypes } from "../../../src/schema/raw";
import type { PackId } from "../../../src/schema/types";
import { claimOf } from "../../packs/probe/claims";
import { type Configuration, fileText } from "../../packs/probe/configuration";
import { Journal } from "../../packs/probe/journal";
import { type Fragile, judge } from "../../packs/probe/judge";
import { typeKey } from "../../packs/probe/members";
import { rawProvider } from "../../packs/schemas";
import { contextFor, percent } from "../../sweep/corpus";
import { seeded } from "../../sweep/random";
import { requiredProviders } from "../../toolchain/releases";
import { type Case, type Sampling, sampleCases } from "./rules-cases";

export interface RuleFigures {
  readonly pack: PackId;
  readonly sampling: Sampling;
  readonly cases: number;
  readonly rejected: number;
  /** Values that the provider rejects and Groundplan doesn't, each with the provider's words. */
  readonly misses: readonly string[];
  readonly falseErrors: readonly string[];
}

type Errors = readonly string[];

/** The errors that `groundplan validate` reports in each block. */
async function groundplanErrors(pack: PackId, configurations: readonly Configuration[]): Promise<Errors[]> {
  const files = new Map(configurations.map((each, i) => [`${i}.tf`, fileText(each, `case${i}`)]));
  const project = openProject(files.set("main.tf", `${requiredProviders([pack])}variable "unknown" {}\n`));
  const errors = new Map<string, string[]>();
  for (const { severity, file, detail } of checkModule(
    await contextFor({ project, module: project.module("") }),
  )) {
    if (severity === "error") pushTo(errors, file, detail);
  }
  return configurations.map((_, i) => errors.get(`${i}.tf`) ?? []);
}

function added(errors: Errors, control: Errors): Errors {
  return errors.filter((error) => !control.includes(error));
}

function report({ member, value }: Case, [error = ""]: Errors): string {
  return `${member.type.name}.${member.path} = ${JSON.stringify(value)}: ${error.replace(/\s+/g, " ").slice(0, 200)}`;
}

/**
 * A value counts as rejected, or as caught, only for an error that the same block doesn't have with the value
 * unknown. An error is false when the provider has none in the block, or none to set against an added one.
 */
export async function compareRules(
  pack: PackId,
  samplings: readonly Sampling[],
  seed: number,
  count: number,
): Promise<RuleFigures[]> {
  const types = rawTypes(providerName(pack), await rawProvider(pack));
  const samples = samplings.map((sampling) => ({
    sampling,
    cases: sampleCases(types, sampling, count, seeded(seed)),
  }));
  const blocks = samples.flatMap(({ cases }) =>
    cases.flatMap(({ doubtful, control }) => [doubtful, control]),
  );
  const fragile: Fragile = new Journal();
  const verdicts = await judge(pack, blocks, fragile);
  const errors = await groundplanErrors(pack, blocks);
  const results = new Map(
    blocks.map((block, i) => [
      block,
      { theirs: verdicts[i]?.map(([, text]) => text), ours: errors[i] ?? [] },
    ]),
  );

  return samples.map(({ sampling, cases }) => {
    const figures = { cases: 0, rejected: 0, misses: [] as string[], falseErrors: [] as string[] };
    for (const each of cases) {
      const [doubtful, control] = [results.get(each.doubtful), results.get(each.control)];
      // A type that crashes the provider has no verdict on the block as it was written.
      if (!doubtful?.theirs || !control?.theirs || fragile.get(typeKey(each.member.type))) continue;
      const [theirs, ours] = [added(doubtful.theirs, control.theirs), added(doubtful.ours, control.ours)];
      figures.cases++;
      if (theirs.length > 0) figures.rejected++;
      if (theirs.length > 0 && ours.length === 0) figures.misses.push(report(each, theirs));
      // The older SDK demands an argument's companions even while it is unknown, so the control has that error too.
      const isFounded = theirs.length > 0 || doubtful.theirs.some((text) => claimOf(text) === "needs-other");
      const unfounded = [
        ...(doubtful.theirs.length === 0 ? doubtful.ours : isFounded ? [] : ours),
        ...(control.theirs.length === 0 ? control.ours : []),
      ];
      if (unfounded.length > 0) figures.falseErrors.push(report(each, unfounded));
    }
    return { pack, sampling, ...figures };
  });
}

export function describeRuleFigures({
  pack,
  sampling,
  cases,
  rejected,
  misses,
  falseErrors,
}: RuleFigures): string {
  const title = `${providerName(pack)} ${pack.version}, ${sampling.title}`;
  const caught = rejected - misses.length;
  const line = `${title}: ${cases} cases, ${rejected} rejected, ${caught} caught (${percent(caught, rejected)}), ${falseErrors.length} false errors`;
  return [line, ...falseErrors.map((error) => `  false error: ${error}`)].join("\n");
}
