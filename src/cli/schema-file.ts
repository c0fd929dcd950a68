import { createReadStream, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { bindingsOf } from "../codegen/cdktf/names";
import { decodeText } from "../io/encoding";
import { InputError, messageOf } from "../io/input-error";
import { MAX_FILE_BYTES, MAX_SCHEMA_BYTES, megabytes } from "../io/limits";
import { installedVersions } from "../io/user-schemas/installed";
import { checkSchemaSize, readSchemaFile } from "../io/user-schemas/read";
import type { UserSchema } from "../schema/sources/user";
import type { Catalog } from "../schema/types";

async function bytesOf(path: string): Promise<Uint8Array> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`The schema file ${path} doesn't exist.`);
  // A pipe is welcome, as in `--schema <(terraform providers schema -json)`; a device might never end.
  if (!stats.isFile() && !stats.isFIFO())
    throw new InputError(`${path} is not a file, so it is not a provider schema.`);
  checkSchemaSize(path, stats.size);
  // A pipe has no size to check, so reading stops one byte past the limit.
  const chunks: Buffer[] = await createReadStream(path, { end: MAX_SCHEMA_BYTES })
    .toArray()
    .catch((error: unknown) => {
      throw new InputError(`The schema file ${path} can't be read: ${messageOf(error)}`);
    });
  if (chunks.reduce((size, chunk) => size + chunk.length, 0) > MAX_SCHEMA_BYTES)
    throw new InputError(
      `${path} is larger than ${megabytes(MAX_SCHEMA_BYTES)}, which is the limit for a schema.`,
    );
  return Buffer.concat(chunks);
}

function lockFileIn(dir: string): string | undefined {
  const path = join(dir, ".terraform.lock.hcl");
  const stats = statSync(path, { throwIfNoEntry: false });
  try {
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? decodeText(readFileSync(path)) : undefined;
  } catch {
    // Reading the project reports it.
    return undefined;
  }
}

/** The providers in a file that was named with `--schema`. They are taken for the versions that `dir` has locked. */
export async function schemasInFile(
  path: string,
  catalog: Catalog,
  dir: string | undefined,
): Promise<UserSchema[]> {
  const lockFile = dir === undefined ? undefined : lockFileIn(dir);
  const { providers } = readSchemaFile(path, await bytesOf(path), {
    bundledSources: catalog.map(({ source }) => source),
    installed: lockFile === undefined ? undefined : installedVersions(lockFile, catalog),
    nameBindings: bindingsOf,
  });
  return providers.map(({ source, version, texts }) => ({
    source,
    version,
    files: new Map([...texts].map(([file, text]) => [file, Buffer.from(text)])),
  }));
}
