import { expect, test } from "vitest";
import { packsOnDisk } from "../../cli/schemas";
import { userPack, withUserSchemas } from "../../schema/sources/user";
import { checkSchemaSize, readSchemaFile } from "./read";

const THING = "registry.terraform.io/Acme/thing";
const NAME = '"name": { "type": "string", "required": true, "description": "Où" }';

function schema(attributes = NAME, addresses = [THING]) {
  const provider = `{ "resource_schemas": { "thing_a": { "block": { "attributes": { ${attributes} } } } } }`;
  const providers = addresses.map((address) => `"${address}": ${provider}`);
  return `{\n"format_version": "1.0",\n"provider_schemas": { ${providers.join(",")} } }\n`;
}

function read(content: string | Uint8Array) {
  return readSchemaFile("s.json", Buffer.from(content), { bundledSources: ["hashicorp/aws"] });
}

async function attributesOf(content: string | Uint8Array) {
  const schemas = read(content).providers.map(({ source, texts }) => ({
    source,
    files: new Map([...texts].map(([path, text]) => [path, Buffer.from(text)])),
  }));
  const source = withUserSchemas(packsOnDisk(), schemas);
  return (await source.type(userPack("acme/thing"), "resource", "thing_a")).block.attributes;
}

test.each([
  ["UTF-8", Buffer.from(schema())],
  ["UTF-8 with a mark and CRLF", Buffer.from(`\uFEFF${schema().replaceAll("\n", "\r\n")}`)],
  ["UTF-16 LE", Buffer.from(`\uFEFF${schema()}`, "utf16le")],
  ["UTF-16 BE", Buffer.from(`\uFEFF${schema()}`, "utf16le").swap16()],
])("reads %s", async (_, bytes) => {
  expect((await attributesOf(bytes)).get("name")).toEqual({
    type: "string",
    required: true,
    description: "Où",
  });
});

test("an encoding without a byte-order mark is not guessed", () => {
  expect(() => read(Buffer.from(schema(), "utf16le"))).toThrow(/zero bytes.*Save it as UTF-8/);
});

test("names that mean something to JavaScript are ordinary, and invalid identifiers are left out", async () => {
  const names = ["__proto__", "constructor", "a = 1\\nb", "<img>"];
  const text = schema(names.map((name) => `"${name}": { "type": "bool", "optional": true }`).join(","));
  expect([...(await attributesOf(text)).keys()]).toEqual(["__proto__", "constructor"]);
  expect(read(text).unusable).toEqual(["a = 1\nb", "<img>"]);
});

test("a bundled provider is replaced only by a file that holds no other", () => {
  const aws = "registry.opentofu.org/hashicorp/aws";
  expect(read(schema(NAME, [aws, THING]))).toMatchObject({
    providers: [{ source: "acme/thing", resources: 1 }],
    skipped: ["hashicorp/aws"],
  });
  expect(read(schema(NAME, [aws]))).toMatchObject({ providers: [{ source: "hashicorp/aws" }], skipped: [] });
});

test.each([
  ["", "is empty"],
  ["Error: no configuration", "is not JSON"],
  [schema().slice(0, -20), "is cut short or damaged"],
  ["[]", "is JSON, but not a provider schema"],
  ['{"version":4,"serial":1,"lineage":"x"}', "is a Terraform state file"],
  ['{"format_version":"1.2","planned_values":{}}', "is a Terraform plan"],
  ['{"format_version":"1.0"}', "holds no provider's schema"],
  [schema().replace("1.0", "2.0"), 'format version "2.0"'],
  [schema(NAME, ["../../etc"]), "not a source address"],
  [schema('"a": { "type": "text" }'), "acme/thing > thing_a > a has no type that Terraform knows"],
  [schema('"a": 1'), "a is not a JSON object"],
  [
    schema(`"a": { "type": ${'["list",'.repeat(5000)}"bool"${"]".repeat(5000)} }`),
    "nests more than 64 levels",
  ],
])("refusal %#", (text, cause) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringContaining(cause) }),
  );
});

test("a schema may have 300 MB and no more", () => {
  expect(() => checkSchemaSize("s.json", 300 * 2 ** 20)).not.toThrow();
  expect(() => checkSchemaSize("s.json", 300 * 2 ** 20 + 1)).toThrow("s.json is 300.1 MB, and the limit");
});
