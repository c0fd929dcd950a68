import { parseArgs } from "node:util";
import { edgesOf } from "../../src/terraform/graph/edges";
import { callsIn } from "../../src/terraform/module-tree";
import { type CorpusModule, modulesUnder, treesFromArguments } from "./corpus";
import { compareGraph } from "./compare-graph";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { each: { type: "string", default: "8" } },
});
const totals = { folders: 0, callers: 0, resources: 0, dependencies: 0, differences: 0 };

/** Compares up to `--each` folders. Those with the most edges come first, since they have the most to get wrong. */
async function compareSome(entries: readonly CorpusModule[]): Promise<void> {
  const enough = totals.folders + Number(values.each);
  for (const entry of entries.toSorted((a, b) => edgesOf(b.module).length - edgesOf(a.module).length)) {
    if (totals.folders === enough) return;
    const comparison = await compareGraph(entry);
    if (!comparison.compared) continue;
    const summary = `${entry.label}: ${comparison.resources} resources, ${comparison.dependencies} dependencies`;
    console.log([summary, ...comparison.differences].join("\n  "));
    totals.folders++;
    if (callsModules(entry)) totals.callers++;
    totals.resources += comparison.resources;
    totals.dependencies += comparison.dependencies;
    totals.differences += comparison.differences.length;
  }
}

function callsModules({ module }: CorpusModule): boolean {
  return callsIn(module).length > 0;
}

for (const tree of treesFromArguments("npm run sweep:graph -- [--each N] DIR...", positionals)) {
  const entries = [...modulesUnder([tree])];
  await compareSome(entries.filter((entry) => !callsModules(entry)));
  await compareSome(entries.filter(callsModules));
}
console.log(
  `${totals.folders} folders (${totals.callers} call modules), ${totals.resources} resources, ${totals.dependencies} dependencies, ${totals.differences} differences from terraform graph`,
);
process.exitCode = totals.folders > 0 && totals.differences === 0 ? 0 : 1;
