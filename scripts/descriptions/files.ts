import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { gzipSync } from "node:zlib";
import {
  DESCRIBED_SOURCES,
  type DescribedSource,
  descriptionKey,
  descriptionsFile,
  summariesFile,
} from "../../src/schema/pack/descriptions";
import { extractDescriptions, packageDir } from "./extract";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CACHE_DIR = join(ROOT, "node_modules/.cache/groundplan-descriptions");

type Files = Map<string, Uint8Array>;

async function filesOf(source: DescribedSource): Promise<Files> {
  const contents = new Map<string, Record<string, unknown>>();
  const add = (file: string, key: string, value: unknown): void => {
    contents.set(file, Object.assign(contents.get(file) ?? {}, { [key]: value }));
  };
  for (const [{ kind, name }, descriptions] of await extractDescriptions(source)) {
    add(descriptionsFile(source, name), descriptionKey(kind, name), descriptions);
    add(summariesFile(source), descriptionKey(kind, name), descriptions[0]);
  }
  return new Map([...contents].map(([file, content]) => [file, gzipSync(JSON.stringify(content))]));
}

/** Changes with the package, the provider's packs and the code that reads them. */
function cacheKey(source: DescribedSource): string {
  const under = (dir: string): string[] =>
    readdirSync(join(ROOT, dir), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.(?:ts|gz)$/.test(file) && !file.endsWith(".test.ts"))
      .map((file) => join(ROOT, dir, file))
      .sort();
  const inputs = [
    join(packageDir(source), "package.json"),
    ...["scripts/descriptions", "src/schema/pack", `public/schemas/${source}`].flatMap(under),
  ];
  const hash = createHash("sha256");
  for (const file of inputs) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

async function cachedFilesOf(source: DescribedSource): Promise<Files> {
  const path = join(CACHE_DIR, source, cacheKey(source));
  if (existsSync(path)) return deserialize(readFileSync(path)) as Files;
  const files = await filesOf(source);
  rmSync(dirname(path), { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
  // Renamed into place, so that an interrupted build leaves nothing that looks finished.
  writeFileSync(`${path}.${process.pid}`, serialize(files));
  renameSync(`${path}.${process.pid}`, path);
  return files;
}

/** The files that `withDescriptions` reads, by their paths. They come from installed packages, and are never committed. */
export async function descriptionFiles(): Promise<Files> {
  const files: Files = new Map();
  for (const source of DESCRIBED_SOURCES)
    for (const [path, bytes] of await cachedFilesOf(source)) files.set(path, bytes);
  return files;
}
