import { parseArgs } from "node:util";
import { edgesOf } from "../../src/model/edges";
import { modulesUnder, treesFromArguments } from "./corpus";
import { judgeGraph } from "./graph-trial";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { each: { type: "string", default: "8" } },
});
const totals = { folders: 0, resources: 0, dependencies: 0, differences: 0 };
for (const tree of treesFromArguments("npm run sweep:graph -- [--each N] DIR...", positionals)) {
  // The folders with the most edges come first, since they have the most to get wrong.
  const entries = [...modulesUnder([tree])].sort(
    (a, b) => edgesOf(b.module).length - edgesOf(a.module).length,
  );
  const enough = totals.folders + Number(values.each);
  for (const { label, module } of entries) {
    if (totals.folders === enough) break;
    const verdict = await judgeGraph(module);
    if (!verdict.judged) continue;
    console.log(
      [
        `${label}: ${verdict.resources} resources, ${verdict.dependencies} dependencies`,
        ...verdict.differences,
      ].join("\n  "),
    );
    totals.folders++;
    totals.resources += verdict.resources;
    totals.dependencies += verdict.dependencies;
    totals.differences += verdict.differences.length;
  }
}
console.log(
  `${totals.folders} folders, ${totals.resources} resources, ${totals.dependencies} dependencies, ${totals.differences} differences from terraform graph`,
);
process.exitCode = totals.folders > 0 && totals.differences === 0 ? 0 : 1;
