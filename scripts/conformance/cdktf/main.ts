import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { percent, treesFromArguments } from "../../sweep/corpus";
import { judgeConverter, sampleOf } from "./baseline";
import type { Outcome } from "./compare";
import { judge } from "./export-and-compare";
import { checkNames } from "./names";
import { sweepExports } from "./quick";
import { type Subject, subjectsUnder } from "./test-modules";
import { addToTally, emptyTally, printTally } from "./argument-counts";

const USAGE = "npm run conformance:cdktf -- [--cdktn] [--baseline N] [--quick] [--keep] DIR... | --names";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cdktn: { type: "boolean" },
    baseline: { type: "string" },
    quick: { type: "boolean" },
    names: { type: "boolean" },
    keep: { type: "boolean" },
  },
});
const target = options.cdktn ? "cdktn" : "cdktf";

function report(name: string, outcome: Outcome): void {
  console.log(`${outcome.result.padEnd(10)} ${name}`);
  if ("reason" in outcome) console.log(outcome.reason.slice(0, 2000).replace(/^/gm, "           "));
}

function summarise(title: string, results: readonly (readonly [Subject, Outcome])[]): void {
  const count = (...kinds: Outcome["result"][]): number =>
    results.filter(([, { result }]) => kinds.includes(result)).length;
  const passed = count("same plan", "valid");
  const plannable = results.filter(([{ verdict }]) => verdict.reached === "plan").length;
  console.log(
    `\n${title}: ${passed} of ${results.length} folders (${percent(passed, results.length)}) pass.`,
  );
  console.log(`  ${plannable} can be planned under mocks as HCL, and ${count("same plan")} plan the same.`);
  console.log(
    `  Refused with a reason: ${count("refused")}. Failed to compile: ${count("compile")}, to synthesize: ${count("synthesize")}, to validate: ${count("invalid")}. Different: ${count("different")}.`,
  );
}

async function runBaseline(sample: readonly Subject[], work: string): Promise<void> {
  const results: [Subject, Outcome][] = [];
  for await (const [subject, outcome] of judgeConverter(sample, work)) {
    report(`hcl2cdk on ${subject.name}`, outcome);
    results.push([subject, outcome]);
  }
  summarise("@cdktf/hcl2cdk", results);
}

async function conform(trees: readonly string[], work: string): Promise<boolean> {
  const subjects: Subject[] = [];
  for await (const subject of subjectsUnder(trees, work)) {
    const { name, verdict } = subject;
    if (verdict.reached === "validate" || verdict.reached === "plan") subjects.push(subject);
    else console.log(`skipped    ${name}: ${verdict.reason.replace(/\s+/g, " ").slice(0, 160)}`);
  }
  const chosen = options.baseline ? sampleOf(subjects, Number(options.baseline)) : subjects;
  const tally = emptyTally();
  const results: [Subject, Outcome][] = [];
  for await (const { subject, exported, outcome } of judge(chosen, target, work)) {
    report(subject.name, outcome);
    addToTally(tally, exported.translation);
    results.push([subject, outcome]);
  }
  summarise("Groundplan", results);
  printTally(tally);
  if (options.baseline) await runBaseline(chosen, work);
  return (
    results.length > 0 &&
    results.every(([, { result }]) => ["same plan", "valid", "refused"].includes(result))
  );
}

async function main(): Promise<boolean> {
  if (options.names) return checkNames(target);
  const trees = treesFromArguments(USAGE, positionals);
  const work = await realpath(await mkdtemp(join(tmpdir(), "groundplan-conformance-")));
  try {
    return await (options.quick ? sweepExports(trees, target, work) : conform(trees, work));
  } finally {
    if (options.keep) console.log(`The exports are in ${work}`);
    else await rm(work, { recursive: true });
  }
}

process.exitCode = (await main()) ? 0 : 1;
