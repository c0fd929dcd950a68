import { expect, test } from "vitest";
import { documentsIn } from "../scripts/sweep/document-edits";
import { toolsMissing } from "../scripts/toolchain/install";
import { run, withFiles } from "../scripts/toolchain/terraform";
import { writeDocument } from "../src/ide/documents/document";
import { contextOf, perform } from "./support/editing";

const FORMS = {
  json: "jsonencode({ a = 1 })",
  yaml: "yamlencode({ a = 1 })",
  heredoc: '<<-EOT\n    {"a": 1}\n  EOT',
  string: '"{\\"a\\": 1}"',
};

// This JSON is YAML too.
const TYPED =
  String.raw`{"for": "é \\ \" \n", "HOME": ["@{HOME}", "$@{local.x}", "@{aws:username}", "%{code}", "\u0024{local.x}"],
  "@{local.x}": "@{upper("q")}-@{local.x}", "big": 12345678901234567890}`.replaceAll("@", "$");

test.skipIf(toolsMissing([]))("Terraform reads a document as it was typed, in each form", async () => {
  const locals = Object.entries(FORMS).map(([name, code]) => `  ${name} = ${code}\n`);
  let context = contextOf(`locals {\n  x = "key"\n${locals.join("")}}\n`);
  for (const name of Object.keys(FORMS)) {
    const block = context.module.byAddress.get(`local.${name}`)!;
    context = perform(context, writeDocument(block.id, documentsIn(context, block)[0]!, TYPED));
  }
  const input =
    "base64encode(jsonencode([jsondecode(local.json), yamldecode(local.yaml), jsondecode(local.heredoc), jsondecode(local.string)]))";
  const { stdout, stderr } = await withFiles(context.document.files, (dir) =>
    run(dir, ["console"], { input }),
  );
  expect(stderr).toBe("");
  const one = String.raw`{"HOME":["@{HOME}","@{local.x}","@{aws:username}","%{code}","@{local.x}"],"big":12345678901234567890,"for":"é \\ \" \n","key":"Q-key"}`;
  expect(Buffer.from(JSON.parse(stdout), "base64").toString()).toBe(
    `[${Array(4).fill(one.replaceAll("@", "$")).join()}]`,
  );
});
