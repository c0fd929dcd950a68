// Extracts random selections of real modules, and checks that each still builds the same and is as valid as before.
import { cp, mkdir, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { checkConfiguration } from "../../src/checks/check-configuration";
import { DATA_SOURCES } from "../../src/cloud/data-sources";
import { after } from "../../src/edit/operations/apply";
import type { EditContext } from "../../src/edit/operations/types";
import { extractModule } from "../../src/edit/refactor/move-down";
import { inlineModule } from "../../src/edit/refactor/move-up";
import { canRelocate } from "../../src/edit/refactor/relocation";
import { edgesOf } from "../../src/terraform/graph/edges";
import { callsIn, moduleTree } from "../../src/terraform/module-tree";
import { Preview } from "../../src/terraform/preview/preview";
import { providerOf } from "../../src/terraform/preview/providers";
import { referencedBy } from "../../src/terraform/preview/tracing";
import { chooseProvider } from "../../src/terraform/providers/choice";
import { requirementsOf } from "../../src/terraform/providers/requirements";
import type { Block, Module } from "../../src/terraform/types";
import { isMapping, isSequence, keyOf, sortedEntries, type Value } from "../../src/terraform/values/value";
import { RELEASES } from "../toolchain/releases";
import { run, validateWith, withFiles } from "../toolchain/terraform";
import { type CorpusModule, contextFor, modulesUnder, percent, treesFromArguments } from "./corpus";
import { type Random, seeded } from "./random";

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

/** Up to eight blocks: half the time any, and half the time neighbours in the graph, as a person would choose. */
function selectionIn(module: Module, random: Random): Block[] {
  const movable = module.blocks.filter(canRelocate);
  const followsEdges = random.below(2) === 0;
  const chosen = new Set<Block>();
  for (let tries = 1 + random.below(8); tries > 0; tries--) {
    const near = followsEdges
      ? edgesOf(module).flatMap(({ from, to }) => (chosen.has(from) ? [to] : chosen.has(to) ? [from] : []))
      : [];
    const block =
      random.pick(near.filter((each) => canRelocate(each) && !chosen.has(each))) ?? random.pick(movable);
    if (block) chosen.add(block);
  }
  return [...chosen];
}

const oldAddress = (address: string): string => address.replace(`module.${NAME}.`, "");

function describe(value: Value): string {
  const mark = value.marks?.sensitive ? "!" : "";
  if (isSequence(value)) return `${mark}[${value.items.map(describe).join(",")}]`;
  if (isMapping(value))
    return `${mark}{${sortedEntries(value)
      .map(([key, part]) => `${key}=${describe(part)}`)
      .join(",")}}`;
  if (value.kind !== "unknown") return mark + keyOf(value);
  return `${mark}?(${referencedBy(value)
    .map(({ name }) => oldAddress(name))
    .sort()
    .join(" ")})`;
}

/** Every instance's provider and values, every root output, and what can't be listed, by the address from before. */
function snapshot({ project, module, schemas }: EditContext): Map<string, string> {
  const preview = new Preview({ project, dir: module.dir, schemas, dataSources: DATA_SOURCES });
  const { instances, placeholders, unexpanded } = preview.contents();
  const outputs = module.blocks.filter(({ kind }) => kind === "output");
  return new Map([
    ...[...instances, ...placeholders].map((each): [string, string] => [
      oldAddress(each.address),
      `${oldAddress(providerOf(each.module, each.block).address)} ${describe(each.values)}`,
    ]),
    ...unexpanded.map(({ address, cause }): [string, string] => [`unexpanded ${oldAddress(address)}`, cause]),
    ...outputs.map(({ address }): [string, string] => [
      address,
      describe(preview.root.valueOf(address).value),
    ]),
  ]);
}

function previewDifference(before: EditContext, now: EditContext): string | undefined {
  const [a, b] = [snapshot(before), snapshot(now)];
  const address = [...a.keys(), ...b.keys()].find((each) => a.get(each) !== b.get(each));
  if (address === undefined) return undefined;
  const [old = "nothing", changed = "nothing"] = [a.get(address), b.get(address)];
  const from = Math.max(0, old.split("").findIndex((unit, index) => unit !== changed[index]) - 60);
  return `${address}\n    was ${old.slice(from, from + 240)}\n    is  ${changed.slice(from, from + 240)}`;
}

function ownErrors({ project, module, schemas }: EditContext): string[] {
  const { diagnostics } = checkConfiguration({ project, root: module, schemas });
  return diagnostics.flatMap(({ severity, file, detail }) =>
    severity === "error" ? [`${file}: ${detail}`] : [],
  );
}

/** Terraform's errors. There is no answer where it would need a module or a provider that isn't here. */
async function realErrors(
  entry: CorpusModule,
  { project, module, schemas }: EditContext,
): Promise<string[] | undefined> {
  const tree = moduleTree(project, module);
  const names = tree.flatMap((each) =>
    [...requirementsOf(each).keys()]
      .filter((name) => name !== "terraform")
      .map((name) => [each, name] as const),
  );
  const packs = names.map(([each, name]) => {
    const { pack, source } = chooseProvider(project, each, name, schemas.catalog ?? [], module);
    return RELEASES.find((release) => release.source === source && release.version === pack?.version);
  });
  const providers = [
    ...new Map(packs.flatMap((pack) => (pack ? [[pack.source, pack] as const] : []))).values(),
  ];
  if (packs.includes(undefined) || tree.flatMap(callsIn).some((call) => !project.called(call).found))
    return undefined;
  const files = new Map(tree.flatMap((each) => each.files.map(({ path, text }) => [path, text] as const)));
  return withFiles({}, async (top) => {
    // Templates and scripts are read by `validate` too.
    for (const { dir } of tree)
      await cp(`${entry.root}/${dir}`, `${top}/${dir}`, {
        recursive: true,
        filter: (path) => !path.endsWith(".tf"),
      }).catch(() => undefined);
    for (const [path, text] of files) {
      await mkdir(`${top}/${path}`.replace(/\/[^/]*$/, ""), { recursive: true });
      await writeFile(`${top}/${path}`, text);
    }
    const dir = `${top}/${module.dir}`;
    const got = await run(dir, ["get", "-no-color"]);
    if (got.status !== 0) return [got.stderr];
    const { diagnostics } = await validateWith(dir, providers);
    return diagnostics.flatMap(({ severity, summary, detail }) =>
      severity === "error" ? [`${summary}: ${detail}`] : [],
    );
  });
}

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
    previewDifference(before, now) ??
    (errors.length > ownErrors(before).length ? errors.join("\n  ") : undefined);
  const real = values.terraform ? await realErrors(entry, now) : undefined;
  // The original is validated only where that decides the matter.
  if (real && (real.length === 0 || (await realErrors(entry, before))?.length === 0)) {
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
