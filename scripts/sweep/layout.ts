import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { readProject } from "../../src/cli/folder/read-project";
import { previewSvg } from "../../src/codegen/picture/preview";
import { automaticScene } from "../../src/model/diagram/automatic-scene";
import { defaultView } from "../../src/model/diagram/layers";
import { openProject } from "../../src/model/project";
import { drawIcons } from "../icons/artwork";
import { type Quality, qualityOf } from "./layout-quality";

const USAGE = "Usage: npm run sweep:layout -- DIR [--pictures OUT]";
const LEAST_CARDS_FOR_SHAPE = 10;
const SHAPE = { least: 1 / 2, most: 3, share: 0.95 };

function moduleFolders(root: string): string[] {
  const files = readdirSync(root, { recursive: true, encoding: "utf8" });
  const sources = files.filter((path) => /\.(tf|tofu)$/.test(path) && !path.includes(".terraform"));
  return [...new Set(sources.map((path) => join(root, dirname(path))))].sort();
}

/** Prints the figures for one view, and says whether they are good enough. */
function report(title: string, results: ReadonlyMap<string, Quality>): boolean {
  const all = [...results.values()];
  const sum = (figure: keyof Quality): number => all.reduce((total, quality) => total + quality[figure], 0);
  const large = [...results].filter(([, { cards }]) => cards >= LEAST_CARDS_FOR_SHAPE);
  const strips = large.filter(([, { aspect }]) => aspect < SHAPE.least || aspect > SHAPE.most);
  console.log(`${title}: ${results.size} folders, ${sum("cards")} cards and boxes, ${sum("edges")} edges`);
  console.log(`  overlapping cards: ${sum("overlaps")}`);
  console.log(
    `  between 1:2 and 3:1: ${large.length - strips.length} of ${large.length} folders with 10 cards or more`,
  );
  console.log(`  edges that pass behind a card: ${sum("behindCards")}`);
  console.log(`  crossings: ${sum("crossings")}`);
  console.log(`  labels without a free place: ${sum("crowdedLabels")}`);
  for (const [folder, { aspect }] of strips) console.log(`  ${aspect.toFixed(2)}:1 in ${folder}`);
  return sum("overlaps") === 0 && strips.length <= large.length * (1 - SHAPE.share);
}

async function sweep(root: string, pictures: string | undefined): Promise<boolean> {
  const icons = await drawIcons();
  const [opened, everything] = [new Map<string, Quality>(), new Map<string, Quality>()];
  if (pictures) mkdirSync(pictures, { recursive: true });
  for (const folder of moduleFolders(root)) {
    const name = relative(root, folder) || ".";
    const project = openProject(readProject(folder).files);
    const scope = { project, module: project.module("") };
    const view = defaultView(scope.module);
    const quality = qualityOf(automaticScene(scope, view));
    opened.set(name, quality);
    everything.set(
      name,
      view.values ? quality : qualityOf(automaticScene(scope, { ...view, values: true, settings: true })),
    );
    if (!pictures) continue;
    const svg = await previewSvg(scope, "light", async (icon) => icons.get(icon) ?? "");
    writeFileSync(join(pictures, `${name.replace(/[/\\]/g, "_")}.svg`), svg);
  }
  return [report("As opened", opened), report("With every layer on", everything)].every(Boolean);
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { pictures: { type: "string" } },
});
if (positionals[0] === undefined) {
  console.error(USAGE);
  process.exitCode = 2;
} else if (!(await sweep(positionals[0], values.pictures))) process.exitCode = 1;
