import { inspect } from "node:util";
import { expect, test } from "vitest";
import { packs } from "../../../tests/support/editing";
import { changesMarkdown, MAX_COMMENT_BYTES } from "../../codegen/changes/markdown";
import { reportOf } from "../../codegen/changes/report";
import { sideLabels } from "../../terraform/changes/wording";
import { readPlanOrState } from "./read";

const read = (json: unknown) =>
  readPlanOrState("file.json", Buffer.from(typeof json === "string" ? json : JSON.stringify(json)), packs);

const resource = (type: string, name: string, change: object, more = {}) => ({
  address: `${type}.${name}`,
  mode: "managed",
  type,
  name,
  change,
  ...more,
});

async function planOf(...resources: object[]) {
  const result = await read({ format_version: "1.2", resource_changes: resources });
  if (result.kind !== "plan") throw new Error("It was read as a state.");
  return result.comparison;
}

test("what only the schema marks is masked, with its copies and its other side", async () => {
  const comparison = await planOf(
    resource("aws_ssm_parameter", "a", { actions: ["no-op"], before: { value: "PLANTED-one" } }),
    resource("other_thing", "b", {
      actions: ["update"],
      before: {
        url: "x://PLANTED-one@host",
        env: { DB_PASSWORD: "PLANTED2" },
        list: ["PLANTED3"],
        open: "a",
      },
      after: { url: "", env: {}, list: ["PLANTED4"], open: "b" },
      after_sensitive: { list: true },
      replace_paths: [["set", { member: "PLANTED5" }]],
    }),
  );
  expect(inspect(comparison, { depth: null })).not.toContain("PLANTED");
  expect(comparison.changes[1].arguments.map(({ path }) => path.join("."))).toEqual([
    "env.DB_PASSWORD",
    "list",
    "open",
    "url",
  ]);
});

test.each([
  ["", /is empty/],
  [
    '{"format_version":"1.2","variables":{"a":"PLANTED',
    /^file.json is not valid JSON. It may have been cut short, or have other output mixed in.$/,
  ],
  [
    '{"@level":"info","@message":"Terraform 1.9"}\n{"@level":"info"}',
    /the log that `terraform plan -json` prints/,
  ],
  ["[command]/bin/terraform show\n{}", /terraform_wrapper: false/],
  [{ version: 3, serial: 1, backend: {} }, /terraform state pull/],
  [{ version: 3, serial: 1, modules: [] }, /version 3/],
  [{ serial: 1, encrypted_data: "x" }, /is encrypted/],
  [{ format_version: "2.0", resource_changes: [] }, /newer format/],
  [{ format_version: "1.0", provider_schemas: {} }, /is a provider schema/],
  [
    { format_version: "1.2", resource_changes: "PLANTED" },
    /^The plan file.json is damaged: resource_changes is not as Terraform writes it.$/,
  ],
  [
    { format_version: "1.2", resource_changes: [resource("a_b", "c", { actions: ["explode"] })] },
    /an action for a_b.c/,
  ],
  [{ version: 4, resources: [{ mode: "Managed", type: "a", name: "b" }] }, /resources.0.mode is not/],
  [{ name: "package" }, /not that of a plan or a state/],
])("%j is refused", async (json, message) => {
  await expect(read(json)).rejects.toThrow(message);
});

test("a block that is added before a secret is the only change, and shows", async () => {
  const env = [
    { name: "DB_PASSWORD", value: "PLANTED" },
    { name: "REGION", value: "eu" },
  ];
  const added = { name: "API_URL", value: "https://example.com" };
  const { changes } = await planOf(
    resource("other_thing", "a", { actions: ["update"], before: { env }, after: { env: [added, ...env] } }),
  );
  expect(changes[0].arguments.map((each) => sideLabels(each, 200))).toEqual([
    ["(not set)", '{ name = "API_URL", value = "https://example.com" }'],
  ]);
  expect(inspect(changes, { depth: null })).not.toContain("PLANTED");
});

test("the Markdown of any plan fits a comment, and its names stay text", async () => {
  const many = (action: string) =>
    Array.from({ length: 1500 }, (_, i) =>
      resource("null_resource", `${action}_${"é".repeat(40)}${i}`, { actions: [action] }),
    );
  const hostile = resource(
    "aws_s3_bucket",
    "b",
    { actions: ["delete"] },
    { address: 'aws_s3_bucket.b["`\n# <img> @all"]' },
  );
  const markdown = changesMarkdown(
    reportOf(await planOf(...many("create"), ...many("delete"), hostile), "plan.json"),
  );
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(MAX_COMMENT_BYTES);
  expect(markdown.split("\n").slice(0, 5)).toEqual([
    "### Groundplan: 1501 to destroy, 1500 to create",
    "",
    "#### Destroyed or replaced",
    "",
    '- `` aws_s3_bucket.b["` # <img> @all"] ``: **destroyed**. It holds stored objects.',
  ]);
  expect(markdown.match(/\d+ more don't fit/g)).toHaveLength(2);
});
