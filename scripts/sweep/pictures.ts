import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { architectureOf } from "../../src/cloud/architecture/architecture";
import { DATA_SOURCES } from "../../src/cloud/data-sources";
import { pictureSvg } from "../../src/codegen/picture/architecture/svg";
import { architectureContent } from "../../src/diagram/architecture/content";
import { MIN_NAME_SIZE } from "../../src/diagram/architecture/overview";
import { pictureOf } from "../../src/diagram/architecture/picture";
import { moduleTree } from "../../src/terraform/module-tree";
import { Preview } from "../../src/terraform/preview/preview";
import {
  crossingsIn,
  edgesThroughNodes,
  overlapsIn,
  sizeOnScreen,
  unaccounted,
} from "../../tests/support/picture";
import { drawIcons } from "../icons/artwork";
import { contextFor, type CorpusModule, modulesUnder, percent, treesFromArguments } from "./corpus";

// Draws the Architecture view of every root that builds anything, and checks it.

const USAGE = "npm run sweep:pictures -- DIR... [--pictures OUT]";
const READABLE_SHARE = 0.9;
const MIN_NODES_OF_A_LARGE_ROOT = 20;

/** The modules that no other in their tree calls. */
function rootsUnder(tree: string): CorpusModule[] {
  const all = [...modulesUnder([tree])];
  const called = new Set(
    all.flatMap(({ project, module }) => moduleTree(project, module).filter((each) => each !== module)),
  );
  return all.filter(({ module }) => !called.has(module));
}

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: { pictures: { type: "string" } },
});
const icons = options.pictures ? await drawIcons() : undefined;
const figures: Record<
  | "instances"
  | "large"
  | "readable"
  | "largeReadable"
  | "allReadable"
  | "collapsed"
  | "edges"
  | "through"
  | "crossings"
  | "labels"
  | "unplaced",
  number
>[] = [];
const faults: string[] = [];
for (const tree of treesFromArguments(USAGE, positionals)) {
  for (const entry of rootsUnder(tree)) {
    const { project, module, schemas } = await contextFor(entry);
    const contents = new Preview({ project, dir: module.dir, schemas, dataSources: DATA_SOURCES }).contents();
    if (![...contents.instances, ...contents.placeholders].some(({ block }) => block.kind === "resource"))
      continue;
    const architecture = architectureOf(contents);
    const content = architectureContent(architecture);
    const picture = pictureOf(content);
    const listed = new Set(
      [...architecture.boxes, ...architecture.nodes].flatMap(({ instances, parts }) => [
        ...instances,
        ...parts,
      ]),
    );
    const missing = [
      ...contents.instances.map(({ address }) => address).filter((address) => !listed.has(address)),
      ...unaccounted(content, picture),
    ];
    for (const fault of [...missing.map((id) => `${id} is not shown once`), ...overlapsIn(picture)])
      faults.push(`${entry.label}: ${fault}`);
    const [large, readable] = [
      content.nodes.length >= MIN_NODES_OF_A_LARGE_ROOT,
      sizeOnScreen(picture, "name", content) >= MIN_NAME_SIZE,
    ];
    if (!readable)
      console.log(`names of ${sizeOnScreen(picture, "name", content).toFixed(1)} px in ${entry.label}`);
    figures.push({
      instances: contents.instances.length,
      large: Number(large),
      readable: Number(readable),
      largeReadable: Number(large && readable),
      allReadable: Number(sizeOnScreen(picture, "detail", content) >= MIN_NAME_SIZE),
      collapsed: Number(picture.nodes.some(({ members }) => members)),
      edges: picture.edges.length,
      through: edgesThroughNodes(picture).length,
      crossings: crossingsIn(picture),
      labels: picture.edges.filter(({ label }) => label).length,
      unplaced: picture.edges.filter(({ label, text }) => label && !text).length,
    });
    if (!options.pictures) continue;
    mkdirSync(options.pictures, { recursive: true });
    const svg = await pictureSvg(picture, {
      theme: "light",
      loadIcon: async (icon) => icons?.get(icon) ?? "",
    });
    writeFileSync(join(options.pictures, `${entry.label.replace(/[/\\]/g, "_")}.svg`), svg);
  }
}

const sum = (name: keyof (typeof figures)[number]): number =>
  figures.reduce((total, each) => total + each[name], 0);
const share = (part: number, whole: number): string => `${part} of ${whole} (${percent(part, whole)})`;
for (const fault of faults) console.log(fault);
console.log(`${figures.length} roots, ${sum("instances")} instances
  not shown once, or overlapping: ${faults.length}
  names of ${MIN_NAME_SIZE} px or more: ${share(sum("readable"), figures.length)}
    among roots with ${MIN_NODES_OF_A_LARGE_ROOT} nodes or more: ${share(sum("largeReadable"), sum("large"))}
  facts and edge labels too: ${share(sum("allReadable"), figures.length)}
  opened with something collapsed: ${sum("collapsed")}
  edges through a node: ${share(sum("through"), sum("edges"))}
  crossings: ${sum("crossings")}
  labels without a place: ${share(sum("unplaced"), sum("labels"))}`);
if (faults.length > 0 || sum("readable") < READABLE_SHARE * figures.length) process.exitCode = 1;
