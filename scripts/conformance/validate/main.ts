import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { BUNDLED, release } from "../../toolchain/releases";
import { compareExpressions, describeExpressions, generateExpressions } from "./expressions";
import { compareFolders, describeFolders } from "./folders";
import { compareRules, describeRuleFigures } from "./rules";
import { ARGUMENTS, SAMPLINGS } from "./rules-cases";
import { compareTypos, describeTypos } from "./typos";
import { compareUnknownValues, describeUnknownValues } from "./unknown-values";

const USAGE =
  "npm run conformance:validate -- SEED [--only rules|typos|expressions|unknowns|folders] [--misses] [DIR...]";
const FIXTURES = fileURLToPath(new URL("../../../tests/fixtures/projects", import.meta.url));
const TYPES_A_SAMPLE = 500;
/** These must have 90% of their rejections caught. The other packs must only give no false error. */
const HELD_TO_TARGET = [release("aws"), release("google"), release("azurerm")];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, misses: { type: "boolean" } },
});
const [seedText = "", ...trees] = positionals;
const seed = Number(seedText);

async function rules(): Promise<boolean> {
  let holds = true;
  for (const pack of BUNDLED) {
    for (const figures of await compareRules(pack, SAMPLINGS, seed, TYPES_A_SAMPLE)) {
      const { cases, rejected, misses, falseErrors, sampling } = figures;
      if (cases > 0) console.log(describeRuleFigures(figures));
      if (options.misses) for (const miss of misses) console.log(`  missed: ${miss}`);
      const hasTarget = sampling === ARGUMENTS && HELD_TO_TARGET.includes(pack);
      if (falseErrors.length > 0 || (hasTarget && misses.length > rejected / 10)) holds = false;
    }
  }
  return holds;
}

async function typos(): Promise<boolean> {
  const figures = await compareTypos(seed, 1000, trees.length > 0 ? trees : [FIXTURES]);
  console.log(describeTypos(figures));
  return figures.disagreements.length === 0;
}

async function expressions(): Promise<boolean> {
  const figures = await compareExpressions(generateExpressions(seed, 2000));
  console.log(describeExpressions(figures));
  return figures.disagreements.length === 0 && figures.known >= figures.valued * 0.95;
}

async function unknowns(): Promise<boolean> {
  const figures = await compareUnknownValues(seed, 1000);
  console.log(describeUnknownValues(figures));
  return figures.falseErrors.length === 0;
}

async function folders(): Promise<boolean> {
  const figures = await compareFolders(trees);
  console.log(describeFolders(figures));
  return figures.faulty.every(({ verdict }) => verdict !== "accepted");
}

const parts = [rules, typos, expressions, unknowns, ...(trees.length > 0 ? [folders] : [])].filter(
  ({ name }) => name === (options.only ?? name),
);
if (!/^\d+$/.test(seedText) || parts.length === 0) {
  console.error(`Usage: ${USAGE}\nThe folders part needs a DIR of Terraform.`);
  process.exit(2);
}
for (const part of parts) {
  if (await part()) continue;
  console.error(`FAILED: ${part.name}`);
  process.exitCode = 1;
}
