import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { packsOnDisk } from "../../src/cli/schemas";
import { dataHeldBy } from "../../src/cloud/changes/data-holders";
import { providerName } from "../../src/schema/address";
import { encodeReplacements, REPLACEMENTS_INDEX, replacementsFile } from "../../src/schema/pack/replacements";
import { compress } from "../../src/schema/pack/write";
import { packKey } from "../../src/schema/store";
import type { PackId, ReplacementRules, TypeSchema } from "../../src/schema/types";
import { BUILT_IN } from "../packs/schemas";
import { BUNDLED, release } from "../toolchain/releases";
import { withConditions } from "./conditional";
import { describedReplacements } from "./described";
import { learnReplacements } from "./learn";
import { OfflinePlanner } from "./offline-plan";
import { membersOf } from "./probes";

const OUT = fileURLToPath(new URL("../../public/schemas", import.meta.url));

/** These can be planned with no network. Azure's providers sign in first, and Helm's reads the chart. */
const PLANNED = [
  "terraform",
  "random",
  "tls",
  "local",
  "null",
  "time",
  "archive",
  "aws",
  "google",
  "kubernetes",
];
const DESCRIBED = ["azurerm"];

/** A provider with no more types than this is learned thoroughly. */
const FEW_TYPES = 20;

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { "common-from": { type: "string", multiple: true } },
});

/** The resource types that some repositories use. */
function typesUsedIn(dirs: readonly string[]): Set<string> {
  const files = dirs.flatMap((dir) =>
    readdirSync(dir, { recursive: true, withFileTypes: true }).filter(
      (entry) => entry.isFile() && entry.name.endsWith(".tf"),
    ),
  );
  const texts = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  return new Set(
    texts.flatMap((text) => [...text.matchAll(/^resource "(\w+)"/gm)].map(([, type = ""]) => type)),
  );
}

const source = packsOnDisk();
const used = typesUsedIn(options["common-from"] ?? []);
const isCommon = ({ name }: TypeSchema): boolean =>
  used.size === 0 || used.has(name) || dataHeldBy(name) !== undefined;

async function rulesOf(pack: PackId, types: readonly TypeSchema[]): Promise<Map<string, ReplacementRules>> {
  if (DESCRIBED.includes(providerName(pack))) return describedReplacements(types);
  const planner = new OfflinePlanner(pack, (progress) => console.log(`${packKey(pack)}: ${progress}`));
  if (types.length <= FEW_TYPES) return learnReplacements(planner, types, () => true);
  const newest = release(providerName(pack));
  if (pack === newest)
    return learnReplacements(
      planner,
      [...types.filter(isCommon), ...types.filter((type) => !isCommon(type))],
      isCommon,
    );
  // The version before it is asked only the first questions, about its common types, and older ones nothing.
  // Google's version 6 retries its sign-in for five minutes in each plan.
  const isPrevious = BUNDLED[BUNDLED.indexOf(newest) + 1] === pack && providerName(pack) !== "google";
  const learned = await learnReplacements(planner, isPrevious ? types.filter(isCommon) : [], () => false);
  // The newest version may have been learned in this very run.
  const fresh = packsOnDisk();
  const names = (await fresh.index(newest)).types.resource;
  for (const type of types.filter(({ name }) => !learned.has(name) && names.has(name))) {
    const { replacement } = await fresh.type(newest, "resource", type.name);
    if (replacement) learned.set(type.name, carriedBack(type, replacement));
  }
  return learned;
}

/** What forces a replacement in a newer version did so before. What doesn't may have, unless it is a tag. */
function carriedBack({ block }: TypeSchema, { blocks }: ReplacementRules): ReplacementRules {
  const members = membersOf({ names: [], block }).filter((name) => name !== "tags" && name !== "labels");
  const forces = members.filter((name) => blocks[""]?.forces?.includes(name));
  return { blocks: { "": { forces, unsure: members.filter((name) => !forces.includes(name)) } } };
}

function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(join(OUT, path)), { recursive: true });
  writeFileSync(join(OUT, path), content);
}

const packs = [BUILT_IN, ...BUNDLED].filter((pack) =>
  [...PLANNED, ...DESCRIBED].includes(providerName(pack)),
);
const chosen = wanted.flatMap((name) => {
  const found = packs.filter((pack) =>
    `${providerName(pack)}@${pack.version}.`.startsWith(name.includes("@") ? `${name}.` : `${name}@`),
  );
  if (found.length > 0) return found;
  console.error("Usage: npm run replacements [-- PROVIDER[@MAJOR]... --common-from DIR]");
  return process.exit(2);
});
for (const pack of wanted.length > 0 ? chosen : packs) {
  const names = [...(await source.index(pack)).types.resource];
  const types = await Promise.all(names.map((name) => source.type(pack, "resource", name)));
  const learned = await rulesOf(pack, types);
  const rules = types.flatMap((type) => {
    const found = learned.get(type.name);
    return found ? [[type.name, withConditions(type, found)] as const] : [];
  });
  write(replacementsFile(pack), compress(encodeReplacements(new Map(rules))));
  const written = packs.filter((each) => existsSync(join(OUT, replacementsFile(each))));
  write(REPLACEMENTS_INDEX, `${JSON.stringify(written.map(packKey), null, 2)}\n`);
  console.log(`${packKey(pack)}: wrote ${rules.length} of ${types.length} types`);
}
