import { cpSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { programPath, toolsMissing } from "../scripts/toolchain/install";
import { canIsolate, runIsolated } from "../scripts/toolchain/isolation";
import { runProcess } from "../scripts/toolchain/process";
import { release } from "../scripts/toolchain/releases";
import { init, OFFLINE_ENV } from "../scripts/toolchain/terraform";
import { temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";

const inputsIn = (changes) =>
  Object.fromEntries(
    changes
      .filter(({ mode }) => mode === "managed")
      .map(({ address, change }) => [address, change.after.input]),
  );

test.skipIf(toolsMissing() || !canIsolate())(
  "policy documents, files and templates come out as in a real plan",
  async () => {
    const dir = temporaryFolder({}, onTestFinished);
    cpSync("tests/fixtures/preview", dir, { recursive: true });
    await init(dir, { providers: [release("aws")] });
    const planned = await runIsolated([await programPath(), "test", "-verbose", "-json"], {
      cwd: dir,
      env: { TF_CLI_CONFIG_FILE: OFFLINE_ENV.TF_CLI_CONFIG_FILE },
    });
    const line = planned.stdout.split("\n").find((text) => text.includes('"test_plan"'));
    expect(line, planned.stdout.slice(0, 3000)).toBeDefined();
    const theirs = inputsIn(JSON.parse(line!).test_plan.resource_changes);
    const previewed = await runProcess(process.execPath, [PROGRAM, "preview", dir, "--json"]);
    expect(inputsIn(JSON.parse(previewed.stdout).resource_changes)).toEqual(theirs);
    expect(Object.keys(theirs)).toHaveLength(7);
  },
);
