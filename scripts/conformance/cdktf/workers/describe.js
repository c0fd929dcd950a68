// Prints what the real generator makes of a provider: each type's module and class, and each struct's members.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const [kit, target, schemaFile] = process.argv.slice(2);
const require = createRequire(`${kit}/`);
const entry = require.resolve(`@${target}/provider-generator`);
const { TerraformProviderGenerator } = require(join(dirname(entry), "get/generator/provider-generator"));
const schema = JSON.parse(readFileSync(schemaFile, "utf8"));
const [[address, provider]] = Object.entries(schema.provider_schemas);
const generator = new TerraformProviderGenerator({}, schema);
const models = generator.buildResourceModels(address).filter((model) => !model.isEphemeralResource);
models.push(generator.resourceParser.parse(address, "provider", provider.provider, "provider"));

function typeOf(type, ancestors) {
  if (type.typeModelType === "simple") return type.storedClassType;
  if (type.typeModelType === "struct")
    return ancestors.includes(type.struct)
      ? "recursive"
      : membersOf(type.struct.attributes, [...ancestors, type.struct]);
  return type.isSingleItem
    ? typeOf(type.elementType, ancestors)
    : [type.typeModelType, typeOf(type.elementType, ancestors)];
}

function membersOf(attributes, ancestors) {
  const use = (each) => (!each.isAssignable ? "read-only" : each.optional ? "optional" : "required");
  return Object.fromEntries(
    attributes.map((each) => [
      each.terraformName,
      { property: each.name, use: use(each), type: typeOf(each.type, ancestors) },
    ]),
  );
}

const types = models.map((model) => ({
  kind: model.isProvider ? "provider" : model.isDataSource ? "data" : "resource",
  name: model.terraformResourceType,
  path: dirname(model.filePath).replace("providers/", ""),
  className: model.className,
  members: membersOf(model.attributes, []),
}));
const { CUSTOM_DEFAULTS } = require(join(dirname(entry), "get/generator/custom-defaults"));
console.log(JSON.stringify({ types, filled: Object.keys(CUSTOM_DEFAULTS) }));
