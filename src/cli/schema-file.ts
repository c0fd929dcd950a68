import { readFileSync, statSync } from "node:fs";
import { bindingsOf } from "../codegen/cdktf/names";
import { InputError, messageOf } from "../io/input-error";
import { checkSchemaSize, readSchemaFile } from "../io/user-schemas/read";
import type { UserSchema } from "../schema/sources/user";

function bytesOf(path: string): Uint8Array {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`The schema file ${path} doesn't exist.`);
  // A pipe is welcome, as in `--schema <(terraform providers schema -json)`; a device might never end.
  if (!stats.isFile() && !stats.isFIFO())
    throw new InputError(`${path} is not a file, so it is not a provider schema.`);
  checkSchemaSize(path, stats.size);
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`The schema file ${path} can't be read: ${messageOf(error)}`);
  }
}

/** The providers in a file that was named with `--schema`. */
export function schemasInFile(path: string, bundledSources: readonly string[]): UserSchema[] {
  const { providers } = readSchemaFile(path, bytesOf(path), { bundledSources, nameBindings: bindingsOf });
  return providers.map(({ source, texts }) => ({
    source,
    files: new Map([...texts].map(([file, text]) => [file, Buffer.from(text)])),
  }));
}
