import { parseArgs } from "node:util";
import { modulesUnder, treesFromArguments } from "./corpus";
import { judgeFormatting, newTally, tryFolder } from "./check-edits";
import { seeded } from "./random";

const options = { seed: { type: "string", default: "1" }, refusals: { type: "boolean" } } as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const random = seeded(Number(values.seed));
const tally = newTally();
for (const entry of modulesUnder(
  treesFromArguments("npm run sweep:edits -- [--seed N] [--refusals] DIR...", positionals),
)) {
  await tryFolder(entry, random, tally);
}
const formatted = await judgeFormatting(tally);
for (const line of [...(values.refusals ? tally.refusals : []), ...tally.failures]) console.log(line);
console.log(
  `${tally.folders} module folders, ${tally.blocks} blocks, ${tally.edits} edits made, ${tally.refusals.length} refused with a reason`,
);
console.log(
  `${formatted} edited files passed terraform fmt -check before; ${tally.failures.length} failures`,
);
process.exitCode = tally.failures.length === 0 ? 0 : 1;
