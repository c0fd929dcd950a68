import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "prettier";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { compare } from "../scripts/conformance/cdktf/compare";
import { exportAndCompare } from "../scripts/conformance/cdktf/export-and-compare";
import { compareNames } from "../scripts/conformance/cdktf/names";
import { lostComments, sweepExports } from "../scripts/conformance/cdktf/quick";
import { testModuleAt, testModulesUnder } from "../scripts/conformance/cdktf/test-modules";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import type { Framework } from "../src/codegen/cdktf/targets";
import { synthesized } from "./support/export";
import { temporaryFolder } from "./support/folder";

async function expectSamePlans(target: Framework, ...trees: string[]) {
  const work = temporaryFolder({}, onTestFinished);
  const testModules = [];
  const paths = trees.map((tree) => join(import.meta.dirname, "fixtures", tree));
  for await (const testModule of testModulesUnder(paths, work)) testModules.push(testModule);
  expect(testModules.length).toBeGreaterThanOrEqual(trees.length);
  for await (const { testModule, exported, outcome } of exportAndCompare(testModules, target, work)) {
    expect.soft(outcome, testModule.name).toEqual({ result: "same plan" });
    expect
      .soft(await check(exported.program, { parser: "typescript" }), `Prettier on ${testModule.name}`)
      .toBe(true);
    expect.soft(lostComments(testModule.project.module(""), exported.program), testModule.name).toEqual([]);
  }
}

describe.skipIf(toolsMissing())("an export plans as its HCL does", () => {
  test("with cdktf", () => expectSamePlans("cdktf", "export"));

  test("with cdktf, for whole projects", { tags: "slow" }, () => expectSamePlans("cdktf", "projects"));

  test("with cdktn", { tags: "slow" }, () =>
    expectSamePlans(
      "cdktn",
      "export/expressions",
      "export/meta-arguments",
      "export/files",
      "export/overrides",
    ),
  );
});

test.skipIf(toolsMissing())(
  "every template compiles and synthesizes, with all its references",
  { tags: "slow" },
  async () => {
    const templates = join(import.meta.dirname, "../templates");
    expect(await sweepExports([templates], "cdktf", temporaryFolder({}, onTestFinished))).toBe(true);
  },
);

describe.skipIf(toolsMissing())("the comparison notices", () => {
  const work = temporaryFolder({}, afterAll);
  const module = `
    resource "random_id" "a" { byte_length = 4 }
    resource "random_pet" "b" { prefix = random_id.a.hex }
    output "c" { value = "text" }`;

  test.each([
    ["a value", '"byte_length": 4', '"byte_length": 5', /byte_length: 4 became 5/],
    ["an output", '"text"', '"other"', /"text" became "other"/],
    ["an address", '"b": {', '"renamed": {', /random_pet\.b/],
    [
      "a value that no plan knows yet",
      "random_id.a.hex",
      "random_id.a.dec",
      /lost: random_pet\.b refers to random_id\.a hex/,
    ],
  ])("a change of %s", async (name, before, after, reason) => {
    const { dir, stackDir } = (await synthesized(join(work, name), { module })).module!;
    const stack = join(stackDir, "cdk.tf.json");
    writeFileSync(stack, readFileSync(stack, "utf8").replace(before, after));
    expect(await compare(await testModuleAt(dir, name), stackDir)).toEqual({
      result: "different",
      reason: expect.stringMatching(reason),
    });
  });
});

describe.skipIf(toolsMissing())(
  "modules, classes and properties are those of the real generator",
  { tags: "slow" },
  () => {
    test.each(["aws", "google", "azurerm"])("for every type of %s", async (name) => {
      const { types, differences } = await compareNames(release(name), "cdktf");
      expect(types).toBeGreaterThan(1500);
      expect(differences).toEqual([]);
    });
  },
);
