import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { bindingsOf } from "../../src/codegen/cdktf/names";
import { providerName } from "../../src/schema/address";
import { CATALOG_FILE } from "../../src/schema/pack/format";
import { compress, packTexts } from "../../src/schema/pack/write";
import { packKey } from "../../src/schema/store";
import type { Catalog, PackId } from "../../src/schema/types";
import { rawTypes } from "../../src/schema/raw";
import { CACHE_DIR } from "../toolchain/cache";
import { learnRules } from "./learn/learn";
import type { Lessons } from "./learn/value-rules";
import { typeKey } from "./probe/members";
import { Prober } from "./probe/prober";
import { BUNDLED } from "../toolchain/releases";
import { BUILT_IN, rawProvider } from "./schemas";

const OUT = fileURLToPath(new URL("../../public/schemas", import.meta.url));
const PACKS = [...BUNDLED, BUILT_IN];

function catalog(): Catalog {
  return [...new Set(PACKS.map((pack) => pack.source))].map((source) => ({
    source,
    name: providerName({ source }),
    versions: PACKS.filter((pack) => pack.source === source).map((pack) => pack.version),
    origin: source === BUILT_IN.source ? "built-in" : "bundled",
  }));
}

async function textsOf(pack: PackId, lessons: Lessons): Promise<Map<string, string>> {
  const provider = await rawProvider(pack);
  if (pack === BUILT_IN) return packTexts(pack, provider);
  const report = (progress: string): void => console.log(`${packKey(pack)}: ${progress}`);
  const prober = new Prober(pack, join(CACHE_DIR, "probes"), report);
  const rules = await learnRules(prober, rawTypes(providerName(pack), provider), lessons);
  return packTexts(pack, provider, {
    nameBindings: bindingsOf,
    rulesOf: (kind, name) => rules.get(typeKey({ kind, name })),
  });
}

async function writePack(pack: PackId, lessons: Lessons): Promise<void> {
  const texts = await textsOf(pack, lessons);
  await rm(join(OUT, pack.source, pack.version), { recursive: true, force: true });
  for (const [path, text] of texts) {
    await mkdir(dirname(join(OUT, path)), { recursive: true });
    await writeFile(join(OUT, path), compress(text));
  }
  console.log(`${packKey(pack)}: wrote ${texts.size} files`);
}

// `npm run packs -- aws google` rebuilds only those providers.
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !catalog().some((listing) => listing.name === name));
if (unknown) throw new Error(`No bundled provider is named ${unknown}.`);
for (const { source } of catalog().filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
  const lessons: Lessons = new Map();
  for (const pack of PACKS.filter((each) => each.source === source)) await writePack(pack, lessons);
}
await writeFile(join(OUT, CATALOG_FILE), `${JSON.stringify(catalog(), null, 2)}\n`);
