import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { percent, treesFromArguments } from "../../sweep/corpus";
import { judgeConverter, sampleOf } from "./baseline";
import type { ExportResult } from "./compare";
import { exportAndCompare } from "./export-and-compare";
import { checkNames } from "./names";
import { sweepExports } from "./quick";
import { type TestModule, testModulesUnder } from "./test-modules";
import { countArguments, emptyCounts, printCounts } from "./argument-counts";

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

function report(name: string, outcome: ExportResult): void {
  console.log(`${outcome.result.padEnd(10)} ${name}`);
  if ("reason" in outcome) console.log(outcome.reason.slice(0, 2000).replace(/^/gm, "           "));
}

function summarise(title: string, results: readonly (readonly [TestModule, ExportResult])[]): void {
  const count = (...kinds: ExportResult["result"][]): number =>
    results.filter(([, { result }]) => kinds.includes(result)).length;
  const passed = count("same plan", "valid");
  const plannable = results.filter(([{ hclResult }]) => hclResult.reached === "plan").length;
  console.log(
    `\n${title}: ${passed} of ${results.length} folders (${percent(passed, results.length)}) pass.`,
  );
  console.log(`  ${plannable} can be planned under mocks as HCL, and ${count("same plan")} plan the same.`);
  console.log(
    `  Refused with a reason: ${count("refused")}. Failed to compile: ${count("compile")}, to synthesize: ${count("synthesize")}, to validate: ${count("invalid")}. Different: ${count("different")}.`,
  );
}

async function runBaseline(sample: readonly TestModule[], work: string): Promise<void> {
  const results: [TestModule, ExportResult][] = [];
  for await (const [testModule, outcome] of judgeConverter(sample, work)) {
    report(`hcl2cdk on ${testModule.name}`, outcome);
    results.push([testModule, outcome]);
  }
  summarise("@cdktf/hcl2cdk", results);
}

async function conform(trees: readonly string[], work: string): Promise<boolean> {
  const testModules: TestModule[] = [];
  for await (const testModule of testModulesUnder(trees, work)) {
    const { name, hclResult } = testModule;
    if (hclResult.reached === "validate" || hclResult.reached === "plan") testModules.push(testModule);
    else console.log(`skipped    ${name}: ${hclResult.reason.replace(/\s+/g, " ").slice(0, 160)}`);
  }
  const chosen = options.baseline ? sampleOf(testModules, Number(options.baseline)) : testModules;
  const counts = emptyCounts();
  const results: [TestModule, ExportResult][] = [];
  for await (const { testModule, exported, outcome } of exportAndCompare(chosen, target, work)) {
    report(testModule.name, outcome);
    countArguments(counts, exported.translation);
    results.push([testModule, outcome]);
  }
  summarise("Groundplan", results);
  printCounts(counts);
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
