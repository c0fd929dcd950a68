import { parseArgs } from "node:util";
import { modulesUnder, treesFromArguments } from "./corpus";
import { checkFormatting, emptyResults, checkFolder } from "./check-edits";
import { seeded } from "./random";

const options = { seed: { type: "string", default: "1" }, refusals: { type: "boolean" } } as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const random = seeded(Number(values.seed));
const results = emptyResults();
for (const entry of modulesUnder(
  treesFromArguments("npm run sweep:edits -- [--seed N] [--refusals] DIR...", positionals),
)) {
  await checkFolder(entry, random, results);
}
const formatted = await checkFormatting(results);
for (const line of [...(values.refusals ? results.refusals : []), ...results.failures]) console.log(line);
console.log(
  `${results.folders} module folders, ${results.blocks} blocks, ${results.edits} edits made, ${results.refusals.length} refused with a reason`,
);
console.log(
  `${formatted} edited files passed terraform fmt -check before; ${results.failures.length} failures`,
);
process.exitCode = results.failures.length === 0 ? 0 : 1;
