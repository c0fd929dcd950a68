// What must be the same before and after a refactoring of a real module.
import { cp, mkdir, writeFile } from "node:fs/promises";
import { checkConfiguration } from "../../src/checks/check-configuration";
import { DATA_SOURCES } from "../../src/cloud/data-sources";
import type { EditContext } from "../../src/edit/operations/types";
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
import type { CorpusModule } from "./corpus";
import type { Random } from "./random";

/** Up to eight blocks: half the time any, and half the time neighbours in the graph, as a person would choose. */
export function selectionIn(module: Module, random: Random): Block[] {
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

/** Gives an address, or an attribute under one, as it was before the refactoring. */
export type OldAddress = (address: string) => string;

function describe(value: Value, oldAddress: OldAddress): string {
  const mark = value.marks?.sensitive ? "!" : "";
  if (isSequence(value)) return `${mark}[${value.items.map((item) => describe(item, oldAddress)).join(",")}]`;
  if (isMapping(value))
    return `${mark}{${sortedEntries(value)
      .map(([key, part]) => `${key}=${describe(part, oldAddress)}`)
      .join(",")}}`;
  if (value.kind !== "unknown") return mark + keyOf(value);
  return `${mark}?(${referencedBy(value)
    .map(({ name }) => oldAddress(name))
    .sort()
    .join(" ")})`;
}

/** Every instance's provider and values, every root output, and what can't be listed, by the address from before. */
function snapshot({ project, module, schemas }: EditContext, oldAddress: OldAddress): Map<string, string> {
  const preview = new Preview({ project, dir: module.dir, schemas, dataSources: DATA_SOURCES });
  const { instances, placeholders, unexpanded } = preview.contents();
  const outputs = module.blocks.filter(({ kind }) => kind === "output");
  return new Map([
    ...[...instances, ...placeholders].map((each): [string, string] => [
      oldAddress(each.address),
      `${oldAddress(providerOf(each.module, each.block).address)} ${describe(each.values, oldAddress)}`,
    ]),
    ...unexpanded.map(({ address, cause }): [string, string] => [`unexpanded ${oldAddress(address)}`, cause]),
    ...outputs.map(({ address }): [string, string] => [
      address,
      describe(preview.root.valueOf(address).value, oldAddress),
    ]),
  ]);
}

/** `isGone` tells the instances that should no longer be there. */
export function previewDifference(
  before: EditContext,
  now: EditContext,
  oldAddress: OldAddress,
  isGone = (_address: string): boolean => false,
): string | undefined {
  const [a, b] = [snapshot(before, (each) => each), snapshot(now, oldAddress)];
  for (const each of a.keys()) if (isGone(each.replace(/^unexpanded /, ""))) a.delete(each);
  const address = [...a.keys(), ...b.keys()].find((each) => a.get(each) !== b.get(each));
  if (address === undefined) return undefined;
  const [old = "nothing", changed = "nothing"] = [a.get(address), b.get(address)];
  const from = Math.max(0, old.split("").findIndex((unit, index) => unit !== changed[index]) - 60);
  return `${address}\n    was ${old.slice(from, from + 240)}\n    is  ${changed.slice(from, from + 240)}`;
}

export function ownErrors({ project, module, schemas }: EditContext): string[] {
  const { diagnostics } = checkConfiguration({ project, root: module, schemas });
  return diagnostics.flatMap(({ severity, file, detail }) =>
    severity === "error" ? [`${file}: ${detail}`] : [],
  );
}

/** The errors that Terraform finds after a refactoring. There is no answer if the original had some too. */
export async function addedRealErrors(
  entry: CorpusModule,
  before: EditContext,
  now: EditContext,
): Promise<string[] | undefined> {
  const errors = await realErrors(entry, now);
  // The original is validated only where that decides the matter.
  return errors && (errors.length === 0 || (await realErrors(entry, before))?.length === 0)
    ? errors
    : undefined;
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
    // Templates and scripts are read by `validate` too. A link that was copied as one would lead our writes into the input.
    for (const dir of new Set([...tree, ...moduleTree(entry.project, entry.module)].map((each) => each.dir)))
      await cp(`${entry.root}/${dir}`, `${top}/${dir}`, {
        recursive: true,
        dereference: true,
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
