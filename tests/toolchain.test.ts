import { describe, expect, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import { unformattedFiles, validateFiles, withFiles } from "../scripts/toolchain/terraform";

describe.skipIf(toolsMissing([release("random")]))("the real toolchain", () => {
  test.each(["terraform", "tofu"] as const)("%s finds a provider and reports its errors", async (program) => {
    const files = { "main.tf": 'resource "random_string" "a" {\n  length = 0\n}\n' };
    const { diagnostics } = await validateFiles(files, { program });
    expect(diagnostics).toMatchObject([{ severity: "error", range: { start: { line: 2 } } }]);
  });

  test("a constraint that no release meets fails init", async () => {
    const files = { "main.tf": 'terraform {\n  required_providers {\n    random = "~> 1.0"\n  }\n}\n' };
    await expect(validateFiles(files)).rejects.toThrow("hashicorp/random");
  });

  test("fmt names the files that it would change", async () => {
    const files = { "good.tf": "locals {\n  a = 1\n}\n", "bad.tf": "locals {\n a=1\n}\n" };
    expect(await withFiles(files, unformattedFiles)).toEqual(["bad.tf"]);
  });
});
