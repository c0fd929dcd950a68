// npm run conformance:changes -- --seed 1 --count 500 [--verbose]
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { seeded } from "../../sweep/random";
import { cached } from "../../toolchain/cache";
import { type Planned, randomCase, realPlan, type Verdict, verdictsOf } from "./compare";

/** Terraform writes the whole state after each resource, so larger batches take longer for each case. */
const BATCH_SIZE = 34;

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "500" },
    verbose: { type: "boolean" },
  },
});
const count = Number(options.count);
const random = seeded(Number(options.seed));
const verdicts = { code: [] as Verdict[], state: [] as Verdict[] };
const refusals: string[] = [];
for (let made = 0; verdicts.code.length < count; ) {
  const cases = Array.from({ length: Math.min(BATCH_SIZE, count - verdicts.code.length) }, () =>
    randomCase(random, `case${made++}`),
  );
  const key = createHash("sha1").update(JSON.stringify(cases)).digest("hex");
  const file = await cached(`changes/${key}.json`, async (path) =>
    writeFile(path, JSON.stringify(await realPlan(cases))),
  );
  const planned = JSON.parse(await readFile(file, "utf8")) as Planned;
  const found = await verdictsOf(cases, planned);
  verdicts.code.push(...found.code);
  verdicts.state.push(...found.state);
  refusals.push(...Object.values(planned.refused));
}

console.log(`Terraform refused ${refusals.length} further edits: ${[...new Set(refusals)].join("; ")}`);
for (const [source, all] of Object.entries(verdicts)) {
  for (const { case: each, differences } of all.filter((verdict) => verdict.differences.length > 0)) {
    console.log(
      `\n${each.name}, from the ${source}: ${each.edits.join(", ")}\n  ${differences.join("\n  ")}`,
    );
    if (options.verbose) console.log(each.before, each.after);
  }
  const sum = (read: (verdict: Verdict) => number | boolean): number =>
    all.reduce((total, verdict) => total + Number(read(verdict)), 0);
  console.log(`
The forecast from the ${source}:
  edits in which every action is the same: ${sum(({ differences }) => differences.length === 0)} of ${all.length}
  instances that change, with the same action: ${sum(({ changed, differences }) => changed - differences.length)} of ${sum(({ changed }) => changed)}
  destructions and replacements missed: ${sum(({ missed }) => missed)} of ${sum(({ destructions }) => destructions)}
  "may": ${sum(({ uncertain }) => uncertain)} instances, in ${sum(({ uncertain }) => uncertain > 0)} edits
  wrong, and not marked as "may": ${sum(({ wrong }) => wrong)} instances`);
}
if (
  Object.values(verdicts)
    .flat()
    .some(({ missed }) => missed > 0)
)
  process.exitCode = 1;
