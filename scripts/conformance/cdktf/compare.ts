// Compares a synthesized stack with the HCL that it came from.
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { readProject } from "../../../src/cli/folder/read-project";
import { effectiveReferences } from "../../../src/terraform/overrides";
import { openProject } from "../../../src/terraform/project";
import { requirementsOf } from "../../../src/terraform/providers/requirements";
import type { Module } from "../../../src/terraform/types";
import { cachedResult, type TestModule } from "./test-modules";
import { differingPaths } from "./run-terraform";

export type ExportResult =
  | { readonly result: "same plan" | "valid" }
  | {
      readonly result: "refused" | "compile" | "synthesize" | "invalid" | "different";
      readonly reason: string;
    };

const SHOWN = 5;

/** All that Terraform will read. */
async function contentsOf(stackDir: string): Promise<unknown> {
  const entries = await readdir(stackDir, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  const contents = await Promise.all(
    paths.map(async (path) => [path.slice(stackDir.length), await readFile(path, "latin1")]),
  );
  return [basename(stackDir), contents];
}

/** What a plan can't show: version constraints, and which attribute an unknown value comes from. */
function factsOf(module: Module): Set<string> {
  const named = [...module.byAddress.values()].filter(
    ({ kind }) => !["terraform", "moved", "import", "removed"].includes(kind),
  );
  const references = named.flatMap((block) =>
    effectiveReferences(module, block).map(
      ({ reference: { address, attribute = "" } }) =>
        `${block.address} refers to ${address} ${/^(var|local)\./.test(address) ? "" : attribute}`,
    ),
  );
  const requirements = [...requirementsOf(module).values()].map(
    ({ name, source, constraint }) => `${name} is ${source} ${constraint}`,
  );
  return new Set([...references, ...requirements]);
}

export function differingFacts(module: Module, stackDir: string): string[] {
  const before = factsOf(module);
  const after = factsOf(openProject(readProject(stackDir).files).module(""));
  const lost = [...before].filter((fact) => !after.has(fact)).map((fact) => `lost: ${fact}`);
  return [...lost, ...[...after].filter((fact) => !before.has(fact)).map((fact) => `new: ${fact}`)];
}

export async function comparePlans(testModule: TestModule, stackDir: string): Promise<ExportResult> {
  const { hclResult: expected } = testModule;
  const request =
    expected.reached === "plan"
      ? testModule.request
      : { ...testModule.request, test: { reason: "the HCL has no plan" } };
  const actual = await cachedResult(stackDir, request, await contentsOf(stackDir));
  if (actual.reached === "nothing" || actual.reached === "init")
    return { result: "invalid", reason: actual.reason };
  if (expected.reached !== "plan") return { result: "valid" };
  if (actual.reached !== "plan") return { result: "different", reason: `no plan: ${actual.reason}` };
  let paths = differingPaths(expected.plan, actual.plan);
  if (paths.length > 0) {
    // Mocks make some values up at random. Those differ between two plans of the HCL as well.
    const again = await cachedResult(testModule.dir, request, expected);
    const random = new Set(again.reached === "plan" ? differingPaths(expected.plan, again.plan) : []);
    paths = paths.filter((path) => !random.has(path));
  }
  const reason = paths
    .slice(0, SHOWN)
    .map((path) => `${path}: ${expected.plan[path]} became ${actual.plan[path]}`);
  return paths.length === 0 ? { result: "same plan" } : { result: "different", reason: reason.join("\n") };
}

export async function compare(testModule: TestModule, stackDir: string): Promise<ExportResult> {
  const outcome = await comparePlans(testModule, stackDir);
  const facts = "reason" in outcome ? [] : differingFacts(testModule.project.module(""), stackDir);
  return facts.length > 0 ? { result: "different", reason: facts.slice(0, SHOWN).join("\n") } : outcome;
}
