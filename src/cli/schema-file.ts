import { createReadStream, statSync } from "node:fs";
import { bindingsOf } from "../codegen/cdktf/names";
import { InputError, messageOf } from "../io/input-error";
import { MAX_SCHEMA_BYTES, megabytes } from "../io/limits";
import { checkSchemaSize, readSchemaFile } from "../io/user-schemas/read";
import type { UserSchema } from "../schema/sources/user";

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

/** The providers in a file that was named with `--schema`. */
export async function schemasInFile(path: string, bundledSources: readonly string[]): Promise<UserSchema[]> {
  const { providers } = readSchemaFile(path, await bytesOf(path), {
    bundledSources,
    nameBindings: bindingsOf,
  });
  return providers.map(({ source, texts }) => ({
    source,
    files: new Map([...texts].map(([file, text]) => [file, Buffer.from(text)])),
  }));
}
