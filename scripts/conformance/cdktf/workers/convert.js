// Converts a folder's .tf files with HashiCorp's converter, and prints a program.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [kit, dir, ...schemaFiles] = process.argv.slice(2);
const { convert } = createRequire(`${kit}/`)("@cdktf/hcl2cdk");
const schemas = schemaFiles.map((file) => JSON.parse(readFileSync(file, "utf8")).provider_schemas);
const files = readdirSync(dir).filter((name) => name.endsWith(".tf"));
const { all } = await convert(files.map((name) => readFileSync(join(dir, name), "utf8")).join("\n"), {
  language: "typescript",
  codeContainer: "cdktf.TerraformStack",
  providerSchema: { format_version: "1.0", provider_schemas: Object.assign({}, ...schemas) },
});
console.log(`import { App } from "cdktf";\n${all}`);
console.log(
  'const convertedApp = new App();\nnew MyConvertedCode(convertedApp, "main");\nconvertedApp.synth();',
);
