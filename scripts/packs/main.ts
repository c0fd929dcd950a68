import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { bindingsOf } from "../../src/codegen/cdktf/names";
import { providerName } from "../../src/schema/address";
import { CATALOG_FILE } from "../../src/schema/pack/format";
import { compress, packTexts } from "../../src/schema/pack/write";
import { packKey } from "../../src/schema/store";
import type { Catalog, PackId } from "../../src/schema/types";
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

async function writePack(pack: PackId): Promise<void> {
  const texts = packTexts(pack, await rawProvider(pack), {
    nameBindings: pack === BUILT_IN ? undefined : bindingsOf,
  });
  await rm(join(OUT, pack.source, pack.version), { recursive: true, force: true });
  for (const [path, text] of texts) {
    await mkdir(dirname(join(OUT, path)), { recursive: true });
    await writeFile(join(OUT, path), compress(text));
  }
  console.log(`${packKey(pack)}: wrote ${texts.size} files`);
}

for (const pack of PACKS) await writePack(pack);
await writeFile(join(OUT, CATALOG_FILE), `${JSON.stringify(catalog(), null, 2)}\n`);
