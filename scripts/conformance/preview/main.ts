// Compares `groundplan preview` with Terraform's mocked plan, given the same inputs.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { BUILT_PROGRAM, judge } from "./compare";
import {
  describeSubjects,
  meetsTargets,
  printDifferences,
  printSkipped,
  printSummary,
  type Result,
} from "./report";
import { HALVES, halfOf, rootsUnder } from "./roots";
import { cachedSubjects, isSubject, prepare, type Skipped, SUBJECTS_DIR, type Subject } from "./subjects";

const USAGE = `Usage: npm run conformance:preview -- [OPTION...] REPOSITORY... | --cached

  --cached          Compare the roots that were planned before. This needs no Terraform.
  --modules DIR     A folder of checkouts, named terraform-PROVIDER-NAME, that stand in for registry modules.
  --limit N         Stop in each repository once N roots have a plan.
  --retry           Plan again the roots that gave no plan before.
  --plan-only       Fill the cache, and compare nothing.
  --only PATTERN    Take only the roots whose names match.
  --half HALF       Take only the tuning half of the roots, or only the held-out half.
  --show-held-out   List the held-out half's differences too. Otherwise it is only counted.
  --causes N        List this many causes of each kind of difference (15).
  --program FILE    Judge another build's bin/groundplan.js.`;

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: {
    cached: { type: "boolean", default: false },
    modules: { type: "string", multiple: true, default: [] },
    limit: { type: "string", default: "Infinity" },
    retry: { type: "boolean" },
    "plan-only": { type: "boolean" },
    only: { type: "string", default: "" },
    half: { type: "string" },
    "show-held-out": { type: "boolean" },
    causes: { type: "string", default: "15" },
    program: { type: "string", default: BUILT_PROGRAM },
  },
});
const halves = HALVES.filter((half) => half === (options.half ?? half));
const [limit, causes] = [Number(options.limit), Number(options.causes)];

function isWanted({ name }: { readonly name: string }): boolean {
  return halves.includes(halfOf(name)) && new RegExp(options.only).test(name);
}

async function planRepositories(): Promise<Subject[]> {
  const subjects: Subject[] = [];
  const skipped: Skipped[] = [];
  for (const repository of repositories) {
    const enough = subjects.length + limit;
    for (const root of rootsUnder(repository).filter(isWanted)) {
      if (subjects.length >= enough) break;
      const outcome = await prepare(root, { checkouts: options.modules, retry: options.retry });
      if (isSubject(outcome)) subjects.push(outcome);
      else skipped.push(outcome);
      console.error(`${isSubject(outcome) ? "planned" : "skipped"} ${root.name}`);
    }
  }
  printSkipped(skipped, causes);
  return subjects;
}

async function main(): Promise<boolean> {
  const subjects = options.cached ? cachedSubjects().filter(isWanted) : await planRepositories();
  console.log(`\n${describeSubjects(subjects)}, in ${SUBJECTS_DIR}`);
  if (options["plan-only"]) return subjects.length > 0;

  const results: Result[] = [];
  for (const subject of subjects)
    results.push({ ...subject, ...(await judge(subject, resolve(options.program))) });
  printDifferences(
    results.filter(({ name }) => options["show-held-out"] || halfOf(name) === "tuning"),
    causes,
  );
  for (const half of halves)
    printSummary(
      `The ${half} half`,
      results.filter(({ name }) => halfOf(name) === half),
    );
  if (halves.length > 1) printSummary("Both halves", results);
  return meetsTargets(results);
}

if (options.cached === repositories.length > 0 || halves.length === 0 || !(limit > 0 && causes >= 0)) {
  console.error(USAGE);
  process.exitCode = 2;
} else process.exitCode = (await main()) ? 0 : 1;
