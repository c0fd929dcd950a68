import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DATA_SOURCES } from "../../src/cloud/data-sources";
import { THEME_COLOURS } from "../../src/codegen/picture/colours";
import { drawSvg } from "../../src/codegen/picture/svg";
import { automaticScene } from "../../src/diagram/view/automatic-scene";
import { viewAtFirst } from "../../src/diagram/view/expanded-at-first";
import { Preview } from "../../src/terraform/preview/preview";
import { drawIcons } from "../icons/artwork";
import { contextFor, modulesUnder, treesFromArguments } from "./corpus";
import { type Quality, qualityOf } from "./layout-quality";

const USAGE = "npm run sweep:layout -- DIR... [--all-layers] [--pictures OUT]";
const MIN_CARDS_FOR_SHAPE = 10;
const SHAPE = { min: 1 / 2, max: 3, share: 0.95 };

/** Prints the figures, and says whether they are good enough. */
function report(results: ReadonlyMap<string, Quality>): boolean {
  const all = [...results.values()];
  const sum = (figure: keyof Quality): number => all.reduce((total, quality) => total + quality[figure], 0);
  const large = [...results].filter(([, { cards }]) => cards >= MIN_CARDS_FOR_SHAPE);
  const strips = large.filter(([, { aspect }]) => aspect < SHAPE.min || aspect > SHAPE.max);
  console.log(`${results.size} folders, ${sum("cards")} cards and boxes, ${sum("edges")} edges`);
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

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: { "all-layers": { type: "boolean" }, pictures: { type: "string" } },
});
const trees = treesFromArguments(USAGE, positionals);
const icons = options.pictures ? await drawIcons() : undefined;
const results = new Map<string, Quality>();
for (const entry of modulesUnder(trees)) {
  const { project, module, schemas } = await contextFor(entry);
  const instance = new Preview({ project, dir: module.dir, schemas, dataSources: DATA_SOURCES }).root;
  const layers = options["all-layers"] ? { values: true, settings: true } : {};
  const scene = automaticScene({ ...entry, instance }, { ...viewAtFirst(module, instance), ...layers });
  results.set(entry.label, qualityOf(scene));
  if (!options.pictures) continue;
  const { svg } = await drawSvg({
    ...entry,
    scene,
    notes: [],
    colours: THEME_COLOURS.light,
    instance,
    loadIcon: async (icon) => icons?.get(icon) ?? "",
  });
  mkdirSync(options.pictures, { recursive: true });
  writeFileSync(join(options.pictures, `${entry.label.replace(/[/\\]/g, "_")}.svg`), svg);
}
if (!report(results)) process.exitCode = 1;
