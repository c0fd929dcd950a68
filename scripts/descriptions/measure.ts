// Counts the settable arguments that have a description, and prints a random sample of them to read.
// Usage: npm run sweep:descriptions [-- SEED]
import { DESCRIBED_SOURCES, describeBlock } from "../../src/schema/pack/descriptions";
import type { BlockSchema } from "../../src/schema/types";
import fc from "fast-check";
import { extractDescriptions, newestTypes } from "./extract";

const SAMPLE_SIZE = 50;

interface Argument {
  readonly path: string;
  readonly depth: number;
  readonly description: string | undefined;
}

/** With `seen`, a block that a type repeats at many paths counts once, at the first of them. */
function* argumentsOf(
  plain: BlockSchema,
  described: BlockSchema,
  path: readonly string[],
  seen?: Set<BlockSchema>,
): Generator<Argument> {
  if (seen?.has(plain)) return;
  seen?.add(plain);
  for (const [name, attribute] of plain.attributes) {
    if (!attribute.required && !attribute.optional) continue;
    const { description, nested } = described.attributes.get(name) ?? attribute;
    // The plugin SDK lists `id` and `tags_all` as optional on nearly every type, but they are not for setting.
    if (path.length === 1 && ["id", "tags_all"].includes(name) && attribute.computed) continue;
    if (attribute.nested && nested)
      yield* argumentsOf(attribute.nested.block, nested.block, [...path, name], seen);
    else yield { path: [...path, name].join("."), depth: path.length, description };
  }
  for (const [name, { block }] of plain.blocks)
    yield* argumentsOf(block, described.blocks.get(name)?.block ?? block, [...path, name], seen);
}

function share(all: readonly Argument[]): string {
  const count = all.filter(({ description }) => description).length;
  return `${count} of ${all.length} (${((100 * count) / all.length).toFixed(1)}%)`;
}

for (const source of DESCRIBED_SOURCES) {
  const found = new Map(
    [...(await extractDescriptions(source))].map(([{ kind, name }, each]) => [kind + name, each]),
  );
  const types = await newestTypes(source);
  const list = (once: boolean): Argument[] =>
    types.flatMap(({ kind, name, block }) => {
      const described = describeBlock(block, found.get(kind + name) ?? ["", []]);
      return [
        ...argumentsOf(
          block,
          described,
          [kind === "data" ? `data.${name}` : name],
          once ? new Set() : undefined,
        ),
      ];
    });
  const distinct = list(true);
  console.log(`${source}: ${found.size} of ${types.length} types`);
  console.log(`  top-level arguments: ${share(distinct.filter(({ depth }) => depth === 1))}`);
  console.log(`  at any depth, identical blocks of a type once: ${share(distinct)}`);
  console.log(`  at every path: ${share(list(false))}`);
  const seed = Number(process.argv[2] ?? 1);
  for (const i of fc.sample(fc.noBias(fc.nat(distinct.length - 1)), { seed, numRuns: SAMPLE_SIZE }))
    console.log(`${distinct[i]?.path}: ${JSON.stringify(distinct[i]?.description ?? "")}`);
}
