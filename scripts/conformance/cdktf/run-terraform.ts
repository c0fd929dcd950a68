// Asks real Terraform what a folder means.
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { PackId } from "../../../src/schema/types";
import { pluginMirror, programPath } from "../../toolchain/install";
import { canIsolate, runIsolated, runWithoutCredentials } from "../../toolchain/isolation";
import type { RunResult } from "../../toolchain/process";
import { overrideSettings, type Validation, withFiles } from "../../toolchain/terraform";

const TEST_FILE = "conformance.tftest.hcl";

/** Each planned change by address, flattened to one value a path. */
export type Plan = Readonly<Record<string, string>>;

export type TerraformResult =
  | { readonly reached: "nothing" | "init" | "validate"; readonly reason: string }
  | { readonly reached: "plan"; readonly plan: Plan };

export interface TerraformRequest {
  readonly providers: readonly PackId[];
  /** The test that plans under mocks, or why there is none. */
  readonly test: { readonly text: string } | { readonly reason: string };
}

interface TestEvent {
  readonly diagnostic?: { readonly severity: string; readonly summary: string; readonly detail: string };
  readonly test_plan?: {
    readonly resource_changes?: readonly { readonly address: string }[];
    readonly output_changes?: unknown;
  };
}

type Terraform = (...args: string[]) => Promise<RunResult>;

function flatten(value: unknown, path: string, into: Record<string, string>): void {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length === 0) into[path] = JSON.stringify(value);
  for (const [key, inner] of entries) flatten(inner, `${path}/${key}`, into);
}

async function plan(terraform: Terraform): Promise<Plan | string> {
  const result = await terraform("test", "-verbose", "-json", `-filter=${TEST_FILE}`);
  const events = result.stdout
    .split("\n")
    .flatMap((line) => (line.startsWith("{") ? [JSON.parse(line) as TestEvent] : []));
  const error = events.find((event) => event.diagnostic?.severity === "error")?.diagnostic;
  const planned = events.find((event) => event.test_plan)?.test_plan;
  if (result.status !== 0 || !planned) return error ? `${error.summary}: ${error.detail}` : result.stderr;
  const flat: Record<string, string> = {};
  for (const change of planned.resource_changes ?? []) flatten(change, change.address, flat);
  flatten(planned.output_changes ?? {}, "output", flat);
  return flat;
}

async function initAndPlan(
  terraform: Terraform,
  dir: string,
  { test }: TerraformRequest,
): Promise<TerraformResult> {
  const initialised = await terraform(
    "init",
    "-backend=false",
    "-no-color",
    `-plugin-dir=${await pluginMirror([])}`,
  );
  if (initialised.status !== 0) return { reached: "nothing", reason: initialised.stderr.trim() };
  if ("text" in test) await writeFile(join(dir, TEST_FILE), test.text);
  // A test validates before it plans, so `validate` has to run only where there is no plan.
  const planned = "text" in test ? await plan(terraform) : test.reason;
  await rm(join(dir, TEST_FILE), { force: true });
  if (typeof planned !== "string") return { reached: "plan", plan: planned };
  const { diagnostics } = JSON.parse((await terraform("validate", "-json")).stdout) as Validation;
  const error = diagnostics.find(({ severity }) => severity === "error");
  return error
    ? { reached: "init", reason: `${error.summary}: ${error.detail}` }
    : { reached: "validate", reason: planned };
}

/** Initialises a folder, validates it and plans it under mocks, as far as it gets. */
export async function runTerraform(dir: string, request: TerraformRequest): Promise<TerraformResult> {
  // As overrides, the providers aren't hashed by every command, which would take a third of the time.
  const rc = await overrideSettings(request.providers);
  const program = await programPath();
  // Beyond the mocks, Terraform gets no network at all where Linux lets us take it away.
  const start = canIsolate() ? runIsolated : runWithoutCredentials;
  return withFiles({ rc }, (home) => {
    const options = { cwd: dir, home, env: { TF_DATA_DIR: join(home, "data") } };
    return initAndPlan((...args) => start([program, ...args], options), dir, request);
  });
}

export function differingPaths(a: Plan, b: Plan): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].filter((path) => a[path] !== b[path]);
}
