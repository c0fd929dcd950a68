import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { unformattedFiles, validateFiles } from "../scripts/toolchain/terraform";

function filesOf(template: string) {
  const dir = join("templates", template);
  return new Map(readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), "utf8")]));
}

describe.skipIf(toolsMissing())("templates", () => {
  test("are formatted", async () => {
    expect(await unformattedFiles("templates")).toEqual([]);
  });

  describe.each(readdirSync("templates"))("%s", (template) => {
    test.each(["terraform", "tofu"] as const)("passes %s validate without a warning", async (program) => {
      const { diagnostics } = await validateFiles(filesOf(template), { program });
      expect(diagnostics).toEqual([]);
    });
  });
});
