import { chmodSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { temporaryFolder } from "../tests/support/folder";
import { sarif } from "../tests/support/sarif";
import { expectNoSeriousViolation } from "./support/axe";
import { node } from "./support/project";
import { test } from "./support/served";
import { button } from "./support/storage";
import { expect } from "./support/test";

const MAIN = `resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

resource "aws_efs_file_system" "files" {
}
`;

/** Stands in for the program only: it prints SARIF, fails or waits, as a file in the folder says. */
const TFLINT = `#!/bin/sh
[ -e wait ] && sleep 60
[ -e found.json ] || { echo "No plugin for $*" >&2; exit 1; }
cat found.json; exit 2
`;

test("an exposure is fixed, and scanners' findings show on cards until they are outdated", async ({
  page,
  serve,
}) => {
  const bin = temporaryFolder({ tflint: TFLINT }, (remove) => page.once("close", remove));
  chmodSync(join(bin, "tflint"), 0o755);
  const folder = await serve(
    { "main.tf": MAIN },
    { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` },
  );
  const problems = page.getByRole("region", { name: "Problems", exact: true });
  const scans = problems.getByRole("list", { name: "Scans" });
  const choose = async (name: RegExp) => {
    await button(problems, "Scanners").click();
    await page.getByRole("menuitem", { name }).click();
  };
  const pick = async (text: string) => {
    const chooser = page.waitForEvent("filechooser");
    await choose(/Open a SARIF file/);
    await (await chooser).setFiles({
      name: "found.sarif",
      mimeType: "application/json",
      buffer: Buffer.from(text),
    });
  };

  await page.getByRole("button", { name: "Problems: 0 errors, 1 warning" }).click();
  await pick("{");
  await expect(page.getByText("found.sarif is not SARIF").first()).toBeVisible();
  await pick(sarif("Trivy", ["infra/main.tf", 1, 3], ["infra/main.tf", 5, 6], ["Dockerfile", 1]));
  await expect(scans).toContainText("Trivy 2 findings· 1 elsewhere");
  await node(page, "aws_sqs_queue.jobs").getByText("jobs", { exact: true }).first().click();
  await expect(page.getByRole("region", { name: "Inspector" })).toContainText("1 finding from Trivy");
  await expectNoSeriousViolation(page, "findings");

  await button(problems, "Set encrypted to true").click();
  await expect(problems.getByText("Storage is not encrypted")).toHaveCount(0);
  await expect(problems.getByRole("button", { name: /Trivy · outdated/ })).toContainText(
    "aws_efs_file_system.files",
  );
  await expect(scans).toContainText("Changed since the scan");

  await choose(/Save and run “tflint --recursive”/);
  await expect(problems.getByRole("alert")).toContainText("No plugin for --recursive --format sarif");
  expect(folder.read("main.tf")).toContain("encrypted = true");
  folder.write({ wait: "", "found.json": sarif("tflint", ["main.tf", 2]) });
  await choose(/Run “tflint/);
  await button(problems, "Cancel").click();
  rmSync(join(folder.dir, "wait"));
  await choose(/Run “tflint/);
  await expect(problems.getByRole("button", { name: /TFLint/ }).last()).toContainText(
    "aws_sqs_queue.jobs · main.tf:2",
  );
  await button(scans, "Clear the findings of Trivy").click();
  await expect(page.getByRole("button", { name: "Problems: 0 errors, 1 warning" })).toBeVisible();
});
