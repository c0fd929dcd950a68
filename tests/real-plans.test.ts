import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { PROVIDERS, randomCase, realPlan, verdictsOf } from "../scripts/conformance/changes/compare";
import { seeded } from "../scripts/sweep/random";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import { init, run } from "../scripts/toolchain/terraform";
import { changesJson } from "../src/codegen/changes/json";
import { changesMarkdown } from "../src/codegen/changes/markdown";
import { reportOf } from "../src/codegen/changes/report";
import { changesText } from "../src/codegen/changes/text";
import { readPlanOrState } from "../src/io/plans/read";
import { attributesOfState } from "../src/terraform/changes/attributes";
import { compareWithState } from "../src/terraform/changes/compare";
import { Preview } from "../src/terraform/preview/preview";
import { displayValue } from "../src/terraform/values/display";
import { inputsFor, outcomesOf } from "./support/changes";
import { hcl, packs } from "./support/editing";
import { temporaryFolder, writeTree } from "./support/folder";

const SECRET = "planted-Secret-7731";
const LOCAL = [release("local")];

const COMMON = hcl(`
  variable "secret" { sensitive = true }
  resource "terraform_data" "marked" { input = { text = "is \${var.secret}", open = "é" } }
  resource "terraform_data" "copy" { input = terraform_data.marked.output.text }
  resource "local_file" "drifts" {
    filename = "drifts.txt"
    content  = "a"
  }
  data "local_file" "found" { filename = "found.txt" }
  resource "terraform_data" "user" {
    for_each = toset([data.local_file.found.content])
    input    = terraform_data.replaced.id
  }`);

const BEFORE = hcl(`
  resource "terraform_data" "replaced" { triggers_replace = 1 }
  resource "terraform_data" "old" { count = 1 }
  resource "terraform_data" "gone" {}`);

const AFTER = hcl(`
  resource "terraform_data" "replaced" {
    triggers_replace = 2
    lifecycle { create_before_destroy = true }
  }
  resource "terraform_data" "new" {}
  moved {
    from = terraform_data.old[0]
    to   = terraform_data.new
  }`);

const EXPECTED = {
  "terraform_data.copy": "updated in place",
  "terraform_data.gone": "destroyed",
  "terraform_data.marked": "updated in place",
  "terraform_data.new": "moved from terraform_data.old[0]",
  "terraform_data.replaced": "replaced",
  'terraform_data.user["key"]': "updated in place",
};

/** As Windows PowerShell's `>` saves a program's output. */
const asPowerShellSaves = (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");

describe.each(["terraform", "tofu"] as const)("what %s writes", (program) => {
  test.skipIf(toolsMissing(LOCAL, program))("loads with the right actions, and no secret", async () => {
    const dir = temporaryFolder(
      { "common.tf": COMMON, "main.tf": BEFORE, "found.txt": "key" },
      onTestFinished,
    );
    const output = async (...args: string[]) => {
      const { stdout, stderr } = await run(dir, args, { program });
      expect(stderr).toBe("");
      return stdout;
    };
    await init(dir, { program, providers: LOCAL });
    await output("apply", "-auto-approve", `-var=secret=${SECRET}`);
    const states = [await output("show", "-json"), readFileSync(join(dir, "terraform.tfstate"), "utf8")];
    writeTree(dir, { "main.tf": AFTER, "drifts.txt": "edited" });
    await output("plan", "-out=tfplan", `-var=secret=${SECRET}-2`);
    const plan = await output("show", "-json", "tfplan");
    const inputs = await inputsFor(
      { "common.tf": COMMON, "main.tf": AFTER },
      { variables: [{ kind: "text", name: "secret", text: `${SECRET}-2` }] },
    );

    for (const text of [plan, ...states]) {
      expect(text).toContain(SECRET);
      for (const bytes of [Buffer.from(text), asPowerShellSaves(text)]) {
        const read = await readPlanOrState("file", bytes, packs);
        expect(inspect(read, { depth: null, maxArrayLength: null })).not.toContain(SECRET);
        const comparison = read.kind === "plan" ? read.comparison : compareWithState(read.state, inputs);
        expect(outcomesOf(comparison)).toEqual(
          read.kind === "plan" ? { ...EXPECTED, "local_file.drifts": "created" } : EXPECTED,
        );
        expect(comparison.drift.map(({ address }) => address)).toEqual(
          read.kind === "plan" ? ["local_file.drifts"] : [],
        );
        const report = reportOf(comparison, "file");
        const printed =
          changesText(report) + changesMarkdown(report) + JSON.stringify(changesJson(comparison));
        expect(printed).toContain("+/- terraform_data.replaced");
        expect(printed).toContain("triggers_replace: 1 -> 2  # forces replacement");
        expect(printed).not.toContain(SECRET);
        if (read.kind === "plan") continue;
        const { root } = new Preview({ ...inputs, attributes: attributesOfState(read.state) });
        expect(displayValue(root.instancesOf("terraform_data.user")[0].values)).toMatch(
          /^\{ input = "[\da-f-]{36}" \}$/,
        );
        expect(displayValue(root.instancesOf("terraform_data.copy")[0].values)).toBe(
          "{ input = (sensitive value) }",
        );
      }
    }
    await expect(readPlanOrState("tfplan", readFileSync(join(dir, "tfplan")), packs)).rejects.toThrow(
      "show -json tfplan",
    );
  });
});

test.skipIf(toolsMissing(PROVIDERS))(
  "the forecast of random edits has the actions of a real plan",
  async () => {
    const random = seeded(1);
    const cases = Array.from({ length: 8 }, (_, i) => randomCase(random, `case${i}`));
    const { code, state } = await verdictsOf(cases, await realPlan(cases));
    expect([...code, ...state].flatMap(({ differences }) => differences)).toEqual([]);
    expect(code.filter(({ destructions }) => destructions > 0).length).toBeGreaterThan(2);
  },
);
