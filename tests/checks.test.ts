import { copyFile, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { release, requiredProviders } from "../scripts/toolchain/releases";
import { init, validate, validateFiles, withFiles } from "../scripts/toolchain/terraform";
import { AWS_CASES, CHECK_CASES } from "./support/check-cases";

const LOCK_FILE = ".terraform.lock.hcl";

describe.skipIf(toolsMissing())("Terraform rejects just the cases that are marked with an error", () => {
  let shared: string;

  // One `init` serves every case: they use the same providers, and call at most the one module "m".
  beforeAll(async () => {
    shared = await mkdtemp(join(tmpdir(), "groundplan-"));
    const providers = ["random", "tls", "local"].map((name) => release(name));
    await mkdir(join(shared, "child"));
    await writeFile(
      join(shared, "main.tf"),
      `${requiredProviders(providers)}module "m" { source = "./child" }\n`,
    );
    await init(shared, { providers });
  });

  afterAll(() => rm(shared, { recursive: true, force: true }));

  test.concurrent.each(CHECK_CASES)("$name", async ({ files, expected }) => {
    const { diagnostics } = await withFiles(files, async (dir) => {
      await copyFile(join(shared, LOCK_FILE), join(dir, LOCK_FILE));
      return validate(dir, { env: { TF_DATA_DIR: join(shared, ".terraform") } });
    });
    const errors = diagnostics.filter(({ severity }) => severity === "error").map(({ summary }) => summary);
    expect(errors.join("; ")).not.toMatch(
      /not installed|Missing required provider$|Inconsistent dependency|not initiali/,
    );
    expect(errors.length > 0, errors.join("; ")).toBe(expected.some(({ severity }) => severity === "error"));
  });
});

test.skipIf(toolsMissing()).each(AWS_CASES)(
  "$name: it rejects just the resources that are marked",
  async ({ files, expected }) => {
    const lines = files.get("main.tf")!.split("\n");
    const resourceAt = (line: number) => lines.slice(0, line).findLast((text) => text.startsWith("resource"));
    const { diagnostics } = await validateFiles(files);
    const rejected = diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ range }) => resourceAt(range!.start.line));
    const marked = expected
      .filter(({ severity }) => severity === "error")
      .map(({ line }) => resourceAt(line));
    expect(new Set(rejected)).toEqual(new Set(marked));
  },
);
