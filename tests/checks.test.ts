import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { type Program, release } from "../scripts/toolchain/releases";
import { overrideSettings, run, validate, validateFiles, withFiles } from "../scripts/toolchain/terraform";
import { AWS_CASES, CHECK_CASES } from "./support/check-cases";

describe.skipIf(toolsMissing())(
  "the real tool rejects just the cases that are marked with an error",
  { tags: "slow" },
  () => {
    let shared: string;

    beforeAll(async () => {
      shared = await mkdtemp(join(tmpdir(), "groundplan-"));
      const providers = ["random", "tls", "local", "null"].map((name) => release(name));
      await writeFile(join(shared, "settings.tfrc"), await overrideSettings(providers));
    });

    afterAll(() => rm(shared, { recursive: true, force: true }));

    /** The settings name each provider's folder, so only modules have to be installed. */
    function errorsOf(files: Map<string, string>, program: Program): Promise<string> {
      const options = { program, env: { TF_CLI_CONFIG_FILE: join(shared, "settings.tfrc") } };
      return withFiles(files, async (dir) => {
        if ([...files.values()].some((text) => /module "|"module":/.test(text))) {
          const { status, stderr } = await run(dir, ["get", "-no-color"], options);
          if (status !== 0) return stderr;
        }
        const { diagnostics } = await validate(dir, options);
        return diagnostics
          .flatMap(({ severity, summary }) => (severity === "error" ? [summary] : []))
          .join("; ");
      });
    }

    test.concurrent.each(CHECK_CASES)("$name", async ({ files, expected }) => {
      const isOpenTofu = [...files.keys()].some((path) => path.includes(".tofu"));
      const errors = await errorsOf(files, isOpenTofu ? "tofu" : "terraform");
      expect(errors).not.toMatch(
        /not installed|Missing required provider$|Failed to (load plugin|read provider)/i,
      );
      const marked = (wanted: string) => expected.some(({ severity }) => severity === wanted);
      // Where the tools disagree and the folder doesn't say which is used, a warning is right.
      const mayDisagree = errors !== "" && !isOpenTofu && !marked("error") && marked("warning");
      const verdict = mayDisagree ? await errorsOf(files, "tofu") : errors;
      expect(verdict !== "", verdict).toBe(marked("error"));
    });
  },
);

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
