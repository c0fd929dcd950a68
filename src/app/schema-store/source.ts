import { memoize } from "../../terraform/cache";
import { bundledSource } from "../../schema/sources/bundled";
import { withDescriptions } from "../../schema/sources/described";
import type { SchemaSource } from "../../schema/types";
import { type UserSchema, withUserSchemas } from "../../schema/sources/user";
import { storedRecords } from "./records";
import { useUserSchemas } from "./status";

async function fetchFile(dir: string, path: string): Promise<Uint8Array> {
  // File names outlast a rebuild, so revalidate: an old index must not meet new shards.
  const response = await fetch(new URL(`${dir}/${path}`, document.baseURI), { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server answered ${response.status} for the schema file ${path}.`);
  return new Uint8Array(await response.arrayBuffer());
}

const bundled = bundledSource((path) => fetchFile("schemas", path));
const sourceWith = memoize((schemas: readonly UserSchema[]) => withUserSchemas(bundled, schemas));

let restored: Promise<void> | undefined;

async function currentSource(): Promise<SchemaSource> {
  // A browser that denies storage has nothing to restore; loading a schema there says that it won't last.
  restored ??= storedRecords().then(
    (records) => useUserSchemas.setState({ records }),
    () => undefined,
  );
  await restored;
  return sourceWith(useUserSchemas.getState().records);
}

const undescribed: SchemaSource = {
  catalog: async () => (await currentSource()).catalog(),
  iamActions: () => bundled.iamActions(),
  index: async (pack) => (await currentSource()).index(pack),
  type: async (pack, kind, name) => (await currentSource()).type(pack, kind, name),
};

/** The bundled packs, and the schemas that the user has loaded in this browser. */
export const schemaSource = withDescriptions(undescribed, (path) => fetchFile("descriptions", path));
