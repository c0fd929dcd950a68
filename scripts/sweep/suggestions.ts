import { parseArgs } from "node:util";
import { after } from "../../src/edit/operations/apply";
import type { EditContext } from "../../src/edit/operations/types";
import { disconnect } from "../../src/edit/suggest/connect";
import { isLikely, planConnection } from "../../src/edit/suggest/proposals";
import type { Path } from "../../src/hcl/ast";
import { pathStartsWith, pathText, valueAt } from "../../src/hcl/path";
import { type Edge, edgesOf } from "../../src/terraform/graph/edges";
import { typeSchemaOf } from "../../src/terraform/providers/lookup";
import { contextFor, modulesUnder, percent, treesFromArguments } from "./corpus";

// Removes each plain reference between two resources, asks how to connect the same two, and
// reports where the original argument ranks.

interface Sample {
  /** From 0, or -1 if the argument wasn't proposed. */
  readonly rank: number;
  readonly sameAttribute: boolean;
  readonly highlighted: boolean;
  /** The first proposal would be written without asking. */
  readonly unasked: boolean;
  readonly hasSchema: boolean;
  readonly description: string;
}

/** A list's item and a map's entry belong to the argument that holds the collection. */
function argumentOf({ holder, reference: { path } }: Edge): Path {
  return valueAt(holder.body, path.slice(0, -1)) ? path.slice(0, -1) : path;
}

function tryEdge(context: EditContext, edge: Edge): Sample | undefined {
  const removal = disconnect(edge)(context);
  if (removal.kind === "refusal") return undefined;
  const next = after(context, removal);
  const [from, to] = [next.module.byId.get(edge.from.id), next.module.byId.get(edge.to.id)];
  if (!from || !to) throw new Error(`Removing a reference lost ${edge.from.address}`);
  // The drag starts at the block referred to, so that a tie never favours the right direction.
  const { proposals, confidence } = planConnection(next, to, from);
  const wanted = argumentOf(edge);
  const rank = proposals.findIndex(({ holder, path }) => holder === from && pathStartsWith(path, wanted));
  const [first] = proposals;
  return {
    rank,
    sameAttribute: proposals[rank]?.code.endsWith(`.${edge.reference.attribute}`) ?? false,
    highlighted: proposals.some(isLikely),
    unasked: confidence === "sure",
    hasSchema: typeSchemaOf(next.project, next.module, from, next.schemas) !== undefined,
    description: `${from.type}.${pathText(wanted)} = ${to.type}.${edge.reference.attribute} (rank ${rank}; first: ${first?.holder === from ? "" : "other way, "}${pathText(first?.path ?? [])})`,
  };
}

function report(title: string, samples: readonly Sample[]): void {
  const share = (test: (sample: Sample) => boolean): string => {
    const count = samples.filter(test).length;
    return `${count} (${percent(count, samples.length)})`;
  };
  console.log(`${title}: ${samples.length} references`);
  console.log(`  first: ${share(({ rank }) => rank === 0)}`);
  console.log(`  among the first three: ${share(({ rank }) => rank >= 0 && rank < 3)}`);
  console.log(`  with the same attribute: ${share(({ sameAttribute }) => sameAttribute)}`);
  console.log(`  the card lights up: ${share(({ highlighted }) => highlighted)}`);
  console.log(`  written without asking: ${share(({ unasked, rank }) => unasked && rank === 0)}`);
  console.log(
    `  another argument written without asking: ${share(({ unasked, rank }) => unasked && rank !== 0)}`,
  );
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" } },
});
const samples: Sample[] = [];
for (const entry of modulesUnder(
  treesFromArguments("npm run sweep:suggestions -- [--misses] DIR...", positionals),
)) {
  const context = await contextFor(entry);
  for (const edge of edgesOf(entry.module)) {
    const { from, to, reference } = edge;
    // `depends_on` and `lifecycle` name a resource without reading it, so no argument is to be found.
    const isValue =
      reference.whole && reference.path[0] !== "depends_on" && reference.path[0] !== "lifecycle";
    const sample =
      from.kind === "resource" && to.kind === "resource" && isValue ? tryEdge(context, edge) : undefined;
    if (sample) samples.push(sample);
  }
}
if (values.misses) for (const { rank, description } of samples) if (rank !== 0) console.log(description);
report("All", samples);
report(
  "Types with a bundled schema",
  samples.filter((sample) => sample.hasSchema),
);
