import { expect, test } from "vitest";
import { contextOf } from "../../../tests/support/editing";
import { inputsOf } from "../../../tests/support/preview";
import { comparePreviews } from "./compare";
import { summaryOf } from "./wording";

const INSTALLED = {
  ".terraform/modules/modules.json":
    '{"Modules":[{"Key":"net","Source":"registry.terraform.io/a/net/aws","Version":"1.0.0","Dir":".terraform/modules/net"}]}',
  ".terraform/modules/net/main.tf": 'resource "terraform_data" "a" {}\n',
};

function inputs(name: string, version: string, from?: string) {
  const moved = from ? `moved {\nfrom = module.${from}\nto = module.${name}\n}\n` : "";
  return inputsOf(
    contextOf({
      ...INSTALLED,
      "main.tf": `module "${name}" {\nsource = "a/net/aws"\nversion = "${version}"\n}\n${moved}`,
    }),
  );
}

test("a renamed call uses the copy that the other side has, if it asks for the same version", () => {
  expect(summaryOf(comparePreviews(inputs("net", "1.0.0"), inputs("core", "1.0.0", "net")))).toBe(
    "1 to move",
  );
  expect(summaryOf(comparePreviews(inputs("old", "1.0.0"), inputs("net", "1.0.0", "old")))).toBe("1 to move");
  expect(summaryOf(comparePreviews(inputs("net", "1.0.0"), inputs("core", "2.0.0", "net")))).toBe(
    "1 may be replaced",
  );
});
