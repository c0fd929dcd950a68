import { expect, test } from "vitest";
import { packedIamActions } from "../../../scripts/packs/iam-actions";
import { packs, perform, withSchemas } from "../../../tests/support/editing";
import { decodeIamActions } from "../../schema/pack/decode";
import { checkModule } from "../check-module";
import { unknownAction } from "./iam-actions";

async function check(text: string) {
  const context = await withSchemas(text);
  return { context, found: checkModule(context).filter(({ code }) => code === "policy/unknown-action") };
}

const PLACES = [
  'resource "aws_iam_policy" "a" { policy = jsonencode({ Statement = [{ Effect = "Allow", Action = ["s3:*", "ACTION"] }] }) }',
  'resource "aws_iam_policy" "a" {\n  policy = <<E\n{"Statement": {"Effect": "Deny", "NotAction": [\n"ACTION"], "Resource": "${path.root}"}}\nE\n}',
  'resource "aws_iam_policy" "a" { policy = "{\\"Statement\\":{\\"Effect\\":\\"Allow\\",\\"Action\\":\\"ACTION\\"}}" }',
  'data "aws_iam_policy_document" "a" {\n  statement { actions = concat([], path.root == "." ? ["ACTION"] : []) }\n}',
  'provider "aws" {}\nlocals { statement = { actions = ["ACTION"], resources = ["*"] } }',
];

test.each(PLACES)("a misspelt action is a warning with a fix in %s", async (place) => {
  const { context, found } = await check(`${place.replace("ACTION", "s3:GetObjects")}\n`);
  expect(found).toMatchObject([
    { severity: "warning", detail: expect.stringContaining("Did you mean s3:GetObject?") },
  ]);
  expect(perform(context, found[0]!.fixes![0]!.operation).document.files.get("main.tf")).toBe(
    `${place.replace("ACTION", "s3:GetObject")}\n`,
  );
});

test.each([
  ["S3:getobject", 0],
  ["*", 0],
  ["ec2:Describe*Gr?ups", 0],
  ["s3:${path.root}", 0],
  ["s3:Describe*Gr?ups", 1],
  ["lamda:InvokeFunction", 1],
  [`s3:${"*t".repeat(200)}`, 1],
])("%s gives %i warnings", async (action, count) => {
  expect((await check(PLACES[0]!.replace("ACTION", action))).found).toHaveLength(count);
});

test.each([
  ["efs:TagResource", "elasticfilesystem:TagResource"],
  ["lamda:InvokeFunction", "lambda:InvokeFunction"],
  ["ds:DisconnectDirectory", undefined],
])("for %s the fix is %s", async (action, meant) => {
  expect(unknownAction(await packs.iamActions(), action)).toEqual({ message: expect.any(String), meant });
});

test("another cloud's policy is left alone", async () => {
  const text = `provider "aws" {}\n${PLACES[0]!.replace("aws_iam", "alicloud_ram").replace("ACTION", "oss:GetObject")}\n`;
  expect((await check(text)).found).toEqual([]);
});

test("the committed list is that of the installed package", async () => {
  expect(
    [...(await packs.iamActions())].flatMap(([prefix, { actions }]) => [prefix, ...actions.keys()]).join(),
  ).toBe(
    [...decodeIamActions(await packedIamActions())]
      .flatMap(([prefix, { actions }]) => [prefix, ...actions.keys()])
      .join(),
  );
});
