// npm run conformance:replacements -- --seed 1 --count 300
// The learner changes all arguments at once, to unknown values. This changes one at a time, between two known values,
// from the state that the provider's own plan of the creation gives, and asks the forecast about the same edit.
import { parseArgs } from "node:util";
import { packsOnDisk } from "../../src/cli/schemas";
import type { BlockSchema, TypeSchema } from "../../src/schema/types";
import { comparePreviews } from "../../src/terraform/changes/compare";
import { labelOf } from "../../src/terraform/changes/wording";
import type { PreviewInputs } from "../../src/terraform/preview/types";
import { openProject } from "../../src/terraform/project";
import { loadSchemas } from "../../src/terraform/providers/lookup";
import { type Json, type JsonObject, OfflinePlanner, type PlannedChange } from "../replacements/offline-plan";
import { knownBody, membersOf } from "../replacements/probes";
import { innerOf, stored } from "../replacements/sample-values";
import { type Random, seeded } from "../sweep/random";
import { release } from "../toolchain/releases";

const { values: options } = parseArgs({
  options: { seed: { type: "string", default: "1" }, count: { type: "string", default: "300" } },
});
const count = Number(options.count);
/** The provider refuses some made-up values, so more are drawn than are needed. */
const SURPLUS = 1.6;

const pack = release("aws");
const source = packsOnDisk();

/** A random member, and within a block a random member again. */
function randomPath(random: Random, block: BlockSchema, names: readonly string[] = []): string[] | undefined {
  const name = random.pick(
    membersOf({ names, block }).filter((each) => !block.attributes.get(each)?.writeOnly),
  );
  if (name === undefined) return undefined;
  const inner = innerOf(block, name);
  return inner ? randomPath(random, inner.block, [...names, name]) : [...names, name];
}

/** The state after a creation: what the plan knew, and a made-up value for each id and argument that it didn't. */
function stateAfter({ block }: TypeSchema, { after, after_unknown: unknown }: PlannedChange): JsonObject {
  const values = Object.entries(unknown).flatMap(([name, mask]): [string, Json][] => {
    const attribute = block.attributes.get(name);
    if (mask !== true || !attribute) return [];
    return [
      [
        name,
        name === "id"
          ? "example"
          : attribute.optional || name === "arn"
            ? stored(attribute, name, 0, true)
            : null,
      ],
    ];
  });
  return { ...after, ...Object.fromEntries(values) };
}

const random = seeded(Number(options.seed));
const names = [...(await source.index(pack)).types.resource];
const drawn = new Map<string, { type: TypeSchema; bodies: string[] }>();
while (drawn.size < count * SURPLUS) {
  const type = await source.type(pack, "resource", random.pick(names) ?? "");
  const path = randomPath(random, type.block);
  // `region` is in nearly every type, and would be a tenth of the sample.
  if (!path || path[0] === "region") continue;
  const bodies = ([0, 1] as const).map((variant) =>
    knownBody({ names: [], block: type.block }, path, variant),
  );
  if (bodies[0] !== bodies[1]) drawn.set([type.name, ...path].join("."), { type, bodies });
}

const planner = new OfflinePlanner(pack, console.log);
const creations = [...drawn].map(([name, { type, bodies }]) => ({
  name,
  schema: type,
  bodies,
  type: type.name,
  body: bodies[0] ?? "",
}));
const created = await planner.plan(creations);
const trials = creations.flatMap((creation) => {
  const change = created.get(creation);
  const state = change && stateAfter(creation.schema, change);
  const [same, edited] = creation.bodies.map((body) => ({ type: creation.type, body, state }));
  return change && same && edited ? { ...creation, same, edited } : [];
});
const planned = await planner.plan(trials.map(({ edited }) => edited));
// Only a replacement can be due to the made-up state, so only those are planned again with no edit.
const isReplaced = (change: PlannedChange | undefined): boolean =>
  change?.actions.includes("delete") ?? false;
function isExplained({ name, edited }: (typeof trials)[number]): boolean {
  const change = planned.get(edited);
  // The older SDK adds `id` to the paths of every replacement.
  const paths = change?.replace_paths?.filter(([first]) => first !== "id") ?? [];
  return !isReplaced(change) || (paths.length > 0 && paths.every(([first]) => first === name.split(".")[1]));
}
const baselines = await planner.plan(trials.filter((trial) => !isExplained(trial)).map(({ same }) => same));
const usable = trials
  .filter((trial) => planned.has(trial.edited) && planned.get(trial.edited)?.actions[0] !== "no-op")
  .filter(
    (trial) => isExplained(trial) || (baselines.has(trial.same) && !isReplaced(baselines.get(trial.same))),
  )
  .slice(0, count);

async function inputsOf(variant: number): Promise<PreviewInputs> {
  const blocks = usable.map(({ type, bodies }, i) => `resource "${type}" "p${i}" {\n${bodies[variant]}\n}\n`);
  const project = openProject(new Map([["main.tf", `variable "one" { default = [0] }\n${blocks.join("")}`]]));
  return { project, dir: "", schemas: await loadSchemas(source, project, "") };
}

const forecast = new Map(
  comparePreviews(await inputsOf(0), await inputsOf(1)).changes.map((change) => [change.address, change]),
);
const totals = new Map<string, number>();
for (const [i, { name, type, edited }] of usable.entries()) {
  const change = forecast.get(`${type}.p${i}`);
  const [real, told] = [
    isReplaced(planned.get(edited)) ? "replaced" : "updated in place",
    change ? labelOf(change) : "missing",
  ];
  const key = real === told ? `agree: ${real}` : `really ${real}, forecast as ${told}`;
  totals.set(key, (totals.get(key) ?? 0) + 1);
  if (real !== told) console.log(`${name}: ${key}`);
}
console.log(
  `\n${usable.length} arguments of ${new Set(usable.map(({ type }) => type)).size} types, of ${drawn.size} drawn:`,
);
for (const [key, total] of [...totals].sort(([a], [b]) => a.localeCompare(b)))
  console.log(`  ${key}: ${total}`);
