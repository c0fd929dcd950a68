import { readFile } from "node:fs/promises";
import { BUILT_IN_SOURCE } from "../../src/schema/address";
import type { RawProvider, RawSchemas } from "../../src/schema/raw";
import type { PackId } from "../../src/schema/types";
import { PROGRAMS } from "../toolchain/releases";
import { providerSchemaFile, run, withFiles } from "../toolchain/terraform";

export const BUILT_IN: PackId = { source: BUILT_IN_SOURCE, version: PROGRAMS.terraform.version };

function builtInSchemaText(): Promise<string> {
  const files = { "main.tf": 'resource "terraform_data" "a" {}\n' };
  return withFiles(files, async (dir) => (await run(dir, ["providers", "schema", "-json"])).stdout);
}

/** A provider's schema, as the real provider gives it. */
export async function rawProvider(pack: PackId): Promise<RawProvider> {
  const text =
    pack.source === BUILT_IN_SOURCE
      ? await builtInSchemaText()
      : await readFile(await providerSchemaFile(pack), "utf8");
  const [provider] = Object.values((JSON.parse(text) as RawSchemas).provider_schemas ?? {});
  if (!provider) throw new Error(`Terraform gave no schema for ${pack.source}.`);
  return provider;
}
