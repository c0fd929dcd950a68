// Over trees of Terraform: whether the architecture lists every instance, which types it knows, and a sample of exposure warnings.
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { architectureOf } from "../../src/cloud/architecture/architecture";
import { CLOUDS, itemsIn } from "../../src/cloud/architecture/clouds";
import { roleOf } from "../../src/cloud/architecture/model/services";
import { exposuresOf } from "../../src/cloud/exposure/exposures";
import { modulesUnder, treesFromArguments } from "./corpus";
import { previewOfFolder } from "./previews";
import { seeded } from "./random";

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" }, sample: { type: "string", default: "50" } },
  allowPositionals: true,
});
const trees = treesFromArguments(
  "npm run sweep:architecture -- TREE... [--seed N] [--sample N]",
  positionals,
);

/** How many of each cloud's commonest services the tables should have. */
const COMMONEST: Readonly<Record<string, number>> = { aws_: 30, google_: 15, azurerm_: 15 };

const totals = { roots: 0, instances: 0, unlisted: 0, flows: 0 };
const types = new Map<string, { roots: number; isKnown: boolean }>();
const warnings = new Map<string, string>();
for (const { label, root, module } of modulesUnder(trees)) {
  if (/(^|\/)modules?$/.test(dirname(label))) continue;
  const contents = (await previewOfFolder(join(root, module.dir), { assumesWorkspace: true })).contents();
  const { boxes, nodes, flows } = architectureOf(contents);
  const listed = new Set([...boxes, ...nodes].flatMap(({ instances, parts }) => [...instances, ...parts]));
  totals.roots++;
  totals.flows += flows.length;
  totals.instances += contents.instances.length;
  totals.unlisted += contents.instances.filter(({ address }) => !listed.has(address)).length;
  const shown = itemsIn(contents).all.filter(
    (item) => item.block.kind === "resource" && /^(service|other)$/.test(roleOf(item)),
  );
  for (const [type, item] of new Map(shown.map((each) => [`${each.cloud?.prefix}${each.type}`, each])))
    types.set(type, { roots: (types.get(type)?.roots ?? 0) + 1, isKnown: !!item.service });
  // A block of a shared module counts once, however many roots call it.
  for (const { code, detail, holder } of exposuresOf(contents)) {
    const place = `${join(root, module.dir, holder.block.file)} ${holder.block.address}`;
    warnings.set(`${code} ${place}`, `${code} ${place}\n  ${detail}`);
  }
}

console.log(totals);
for (const { prefix } of CLOUDS.map(({ table }) => table)) {
  const commonest = [...types]
    .filter(([type]) => type.startsWith(prefix))
    .sort(([, a], [, b]) => b.roots - a.roots)
    .slice(0, COMMONEST[prefix]);
  const lacking = commonest.flatMap(([type, { roots, isKnown }]) =>
    isKnown ? [] : `${type} (${roots} roots)`,
  );
  console.log(
    `${prefix}: the tables have ${commonest.length - lacking.length} of the ${commonest.length} commonest.`,
    ...lacking,
  );
}
const left = [...warnings.values()];
console.log(`${left.length} exposure warnings. A sample:`);
const random = seeded(Number(values.seed));
for (let count = Number(values.sample); count > 0 && left.length > 0; count--)
  console.log(...left.splice(random.below(left.length), 1));
if (totals.unlisted > 0) process.exitCode = 1;
