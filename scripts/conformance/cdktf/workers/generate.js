// Writes a provider's TypeScript bindings with the real generator.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [kit, target, schemaFile, version, out] = process.argv.slice(2);
const generator = createRequire(`${kit}/`)(`@${target}/provider-generator`);
const schema = JSON.parse(readFileSync(schemaFile, "utf8"));
schema.provider_versions = Object.fromEntries(
  Object.keys(schema.provider_schemas).map((name) => [name, version]),
);
await generator.generateProviderBindingsFromSchema(out, schema);
