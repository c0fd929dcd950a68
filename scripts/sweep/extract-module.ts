// Extracts random selections of real modules, and checks that each still builds the same and is as valid as before.
import { parseArgs } from "node:util";
import { after } from "../../src/edit/operations/apply";
import { extractModule } from "../../src/edit/refactor/move-down";
import { inlineModule } from "../../src/edit/refactor/move-up";
import { canRelocate } from "../../src/edit/refactor/relocation";
import { contextFor, modulesUnder, percent, treesFromArguments } from "./corpus";
import { seeded } from "./random";
import { addedRealErrors, ownErrors, previewDifference, selectionIn } from "./refactoring-judge";

const NAME = "extracted_part";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "200" },
    terraform: { type: "boolean", default: false },
    inline: { type: "boolean", default: false },
  },
});
const trees = treesFromArguments(
  "npm run sweep:extract -- [--seed N] [--count N] [--terraform] [--inline] DIR...",
  positionals,
);

const random = seeded(Number(values.seed));
const byTree = trees
  .map((tree) => [...modulesUnder([tree])].filter(({ module }) => module.blocks.some(canRelocate)))
  .filter((modules) => modules.length > 0);
const counts = { refused: 0, same: 0, faulty: 0, judged: 0, inlineRefused: 0 };
const total = Number(values.count);
for (let index = 0; index < total; index++) {
  const entry = random.pick(random.pick(byTree) ?? []);
  if (!entry) throw new Error("There is no Terraform in those folders.");
  const before = await contextFor(entry);
  const selection = selectionIn(entry.module, random).map(({ address }) => address);
  const report = (text: string): void =>
    console.log(`${index} ${entry.label} [${selection.join(" ")}]\n  ${text}`);
  const outcome = extractModule(selection, { name: NAME })(before);
  if (outcome.kind === "refusal") {
    counts.refused++;
    report(`refused: ${outcome.reason}`);
    continue;
  }
  let now = await contextFor(after(before, outcome));
  const back = values.inline ? inlineModule(`module.${NAME}`)(now) : undefined;
  if (back?.kind === "transaction") now = after(now, back);
  else if (back) {
    counts.inlineRefused++;
    report(`inlining refused: ${back.reason}`);
  }
  const errors = ownErrors(now);
  let fault =
    previewDifference(before, now, (address) => address.replace(`module.${NAME}.`, "")) ??
    (errors.length > ownErrors(before).length ? errors.join("\n  ") : undefined);
  const real = values.terraform ? await addedRealErrors(entry, before, now) : undefined;
  if (real) {
    counts.judged++;
    fault ??= real[0];
  }
  counts[fault === undefined ? "same" : "faulty"]++;
  if (fault !== undefined) report(`FAULT: ${fault}`);
}
console.log(
  `${total} selections: ${counts.refused} refused (${percent(counts.refused, total)}), ${counts.same} the same, ${counts.faulty} faulty`,
);
if (values.terraform) console.log(`terraform validate judged ${counts.judged}`);
if (values.inline) console.log(`inlining again was refused for ${counts.inlineRefused}`);
process.exitCode = counts.faulty > 0 || counts.refused > total / 10 ? 1 : 0;
