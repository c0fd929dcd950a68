import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { providerName } from "../../src/schema/address";
import { compress } from "../../src/schema/pack/write";
import { CATALOG_FILE, IAM_ACTIONS_FILE } from "../../src/schema/pack/format";
import { packKey } from "../../src/schema/store";
import type { Catalog, PackId } from "../../src/schema/types";
import { CACHE_DIR } from "../toolchain/cache";
import { BUNDLED } from "../toolchain/releases";
import { builtInFiles, packFiles } from "./build";
import { packedIamActions } from "./iam-actions";
import { type ProviderCache, newProviderCache } from "./learn/learn";
import { RepositoryValues } from "./learn/repository-values";
import { Prober } from "./probe/prober";
import { BUILT_IN } from "./schemas";

const OUT = fileURLToPath(new URL("../../public/schemas", import.meta.url));
const PACKS = [...BUNDLED, BUILT_IN];

const CATALOG: Catalog = [...new Set(PACKS.map((pack) => pack.source))].map((source) => ({
  source,
  name: providerName({ source }),
  versions: PACKS.filter((pack) => pack.source === source).map((pack) => pack.version),
  origin: source === BUILT_IN.source ? "built-in" : "bundled",
}));

async function writePack(pack: PackId, cache: ProviderCache, repositories: RepositoryValues): Promise<void> {
  const report = (progress: string): void => console.log(`${packKey(pack)}: ${progress}`);
  const files =
    pack === BUILT_IN
      ? await builtInFiles()
      : await packFiles(new Prober(pack, join(CACHE_DIR, "probes"), report), cache, repositories);
  await rm(join(OUT, pack.source, pack.version), { recursive: true, force: true });
  for (const [path, bytes] of files) {
    await mkdir(dirname(join(OUT, path)), { recursive: true });
    await writeFile(join(OUT, path), bytes);
  }
  report(`wrote ${files.size} files`);
}

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { "values-from": { type: "string", multiple: true } },
});
const names = CATALOG.map(({ name }) => name);
if (!wanted.every((name) => names.includes(name))) {
  console.error(
    `Usage: npm run packs [-- PROVIDER... --values-from DIR], where a provider is one of ${names.join(", ")}`,
  );
  process.exit(2);
}
const repositories = new RepositoryValues(options["values-from"] ?? []);
for (const { source } of CATALOG.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
  const cache = newProviderCache();
  for (const pack of PACKS.filter((each) => each.source === source))
    await writePack(pack, cache, repositories);
}
await writeFile(join(OUT, IAM_ACTIONS_FILE), compress(JSON.stringify(await packedIamActions())));
await writeFile(join(OUT, CATALOG_FILE), `${JSON.stringify(CATALOG, null, 2)}\n`);
