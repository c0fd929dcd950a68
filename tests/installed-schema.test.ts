import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { requiredProviders } from "../scripts/toolchain/releases";
import { init, run, validate } from "../scripts/toolchain/terraform";
import { readProject } from "../src/cli/folder/read-project";
import { schemaSource } from "../src/cli/schemas";
import { validateFolder } from "../src/cli/validation/report";
import { temporaryFolder } from "./support/folder";

const TLS = { source: "hashicorp/tls", version: "4.2.0" };

const MAIN = `resource "tls_private_ke" "type" {}

resource "tls_private_key" "argument" {
  algorithm = "RSA"
  bogus     = 1
}

resource "tls_private_key" "rule" {
  algorithm = "DSA"
}
`;

test.skipIf(toolsMissing([TLS]))(
  "a folder's own schema counts as its locked version, and borrows rules as warnings",
  async () => {
    const dir = temporaryFolder({ "versions.tf": requiredProviders([TLS]) }, onTestFinished);
    await init(dir, { providers: [TLS] });
    const schema = join(dir, "schema.json");
    writeFileSync(schema, (await run(dir, ["providers", "schema", "-json"])).stdout);
    writeFileSync(join(dir, "main.tf"), MAIN);
    const check = async (files: string[]) => {
      const { diagnostics } = await validateFolder(readProject(dir), await schemaSource(files, dir), {
        variables: [],
        mockFiles: [],
      });
      return diagnostics;
    };

    expect((await validate(dir)).diagnostics.map(({ severity }) => severity)).toEqual([
      "error",
      "error",
      "error",
    ]);
    expect((await check([])).map(({ severity }) => severity)).toEqual(["warning", "warning", "warning"]);
    expect(await check([schema])).toMatchObject([
      { severity: "error", code: "block/unknown-type" },
      { severity: "error", code: "argument/unsupported" },
      {
        severity: "warning",
        code: "argument/invalid-value",
        detail: expect.stringContaining("learned from tls 4.3.0"),
      },
    ]);
  },
);
