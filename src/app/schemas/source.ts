import { bundledSource } from "../../schema/bundled";
import type { SchemaSource } from "../../schema/types";

async function fetchPackFile(path: string): Promise<Uint8Array> {
  // File names outlast a rebuild, so revalidate: an old index must not meet new shards.
  const response = await fetch(new URL(`schemas/${path}`, document.baseURI), { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server answered ${response.status} for the schema file ${path}.`);
  return new Uint8Array(await response.arrayBuffer());
}

export const schemaSource: SchemaSource = bundledSource(fetchPackFile);
