import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { bundledSource } from "../schema/sources/bundled";
import { type UserSchema, withUserSchemas } from "../schema/sources/user";
import type { SchemaSource } from "../schema/types";
import { APP_DIR } from "./app-dir";

/** Room for a usual shard in one piece. */
const SHARD_BYTES = 192 * 1024;

type PackOptions = Parameters<typeof bundledSource>[1];

/** The bundled packs, read from disk. */
export function packsOnDisk(options?: PackOptions): SchemaSource {
  // In a checkout, the built copy may be older than the packs that it was copied from.
  const sources = join(APP_DIR, "../../public/schemas");
  const folder = existsSync(sources) ? sources : join(APP_DIR, "schemas");
  return bundledSource(async (path) => {
    const bytes = readFileSync(join(folder, path));
    // In a process this short, zlib is much quicker to start than a `DecompressionStream`.
    return path.endsWith(".gz") ? gunzipSync(bytes, { chunkSize: SHARD_BYTES }) : bytes;
  }, options);
}

/** The bundled packs, and the schemas in the files given with `--schema` for the root module in `dir`. */
export async function schemaSource(
  schemaFiles: readonly string[] = [],
  dir?: string,
  options: PackOptions = { replacements: false },
): Promise<SchemaSource> {
  const bundled = packsOnDisk(options);
  if (schemaFiles.length === 0) return bundled;
  const { schemasInFile } = await import("./schema-file");
  const catalog = await bundled.catalog();
  const schemas: UserSchema[] = [];
  for (const path of schemaFiles) schemas.push(...(await schemasInFile(path, catalog, dir)));
  return withUserSchemas(bundled, schemas);
}
