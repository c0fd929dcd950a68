import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { packKey } from "../../../src/schema/store";
import { RepositoryValues } from "../../packs/learn/repository-values";
import { BUNDLED, release } from "../../toolchain/releases";
import { compareExpressions, describeExpressions, generateExpressions } from "./expressions";
import { compareFolders, describeFolders } from "./folders";
import { compareEveryRule, compareRules, compareValues, describeRuleFigures } from "./rules";
import { ARGUMENTS, SAMPLINGS, writtenValues } from "./rules-cases";
import { compareTypos, describeTypos } from "./typos";
import { compareUnknownValues, describeUnknownValues } from "./unknown-values";

const FIXTURES = fileURLToPath(new URL("../../../tests/fixtures/projects", import.meta.url));
const TYPES_A_SAMPLE = 1000;
/** These must have 90% of their rejections reported, as errors or warnings. The other packs must only give no false error. */
const HELD_TO_TARGET = [release("aws"), release("google"), release("azurerm")];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    pack: { type: "string", default: "" },
    misses: { type: "boolean" },
    sample: { type: "string" },
  },
});
const [seedText = "", ...trees] = positionals;
const seed = Number(seedText);
const packs = BUNDLED.filter((pack) => packKey(pack).includes(options.pack));

async function rules(): Promise<boolean> {
  let holds = true;
  for (const pack of packs) {
    for (const [i, figures] of (await compareRules(pack, SAMPLINGS, seed, TYPES_A_SAMPLE)).entries()) {
      const { cases, rejected, misses, falseErrors } = figures;
      if (cases > 0) console.log(describeRuleFigures(figures));
      if (options.misses) for (const miss of misses) console.log(`  missed: ${miss}`);
      const hasTarget = SAMPLINGS[i] === ARGUMENTS && HELD_TO_TARGET.includes(pack);
      if (falseErrors.length > 0 || (hasTarget && misses.length > rejected / 10)) holds = false;
    }
  }
  return holds;
}

async function everyRule(): Promise<boolean> {
  let holds = true;
  for (const pack of packs) {
    const figures = await compareEveryRule(pack, seed);
    console.log(describeRuleFigures(figures));
    holds &&= figures.falseErrors.length === 0;
  }
  return holds;
}

async function realistic(): Promise<boolean> {
  const repositories = new RepositoryValues(trees);
  const sources = new Map([["model-written values", writtenValues()]]);
  sources.set("values from the repositories", (member) => repositories.of(member));
  let holds = true;
  for (const pack of packs) {
    for (const figures of await compareValues(pack, sources)) {
      if (figures.cases > 0) console.log(describeRuleFigures(figures));
      holds &&= figures.falseErrors.length === 0;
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
  const figures = await compareFolders(trees, Number(options.sample ?? Infinity));
  console.log(describeFolders(figures));
  return figures.errors.every(({ confirmed }) => confirmed);
}

const PARTS = { rules, realistic, typos, expressions, unknowns, folders, "every-rule": everyRule };

function isWanted(name: string): boolean {
  if (name === "folders" && trees.length === 0) return false;
  return options.only === undefined ? name !== "every-rule" : name === options.only;
}

const parts = Object.entries(PARTS).filter(([name]) => isWanted(name));
if (!/^\d+$/.test(seedText) || parts.length === 0 || packs.length === 0) {
  console.error(
    `Usage: npm run conformance:validate -- SEED [--only ${Object.keys(PARTS).join("|")}] [--pack aws@6] [--misses] [--sample N] [DIR...]\n` +
      "The folders part needs a DIR of Terraform, and every-rule runs only when it is named.",
  );
  process.exit(2);
}
for (const [name, part] of parts) {
  if (await part()) continue;
  console.error(`FAILED: ${name}`);
  process.exitCode = 1;
}
