// Gets Terraform's plan of a working copy, with every provider mocked and no network.
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { RawBlock } from "../../../src/schema/raw";
import { requirementsOf } from "../../../src/terraform/providers/requirements";
import type { Module } from "../../../src/terraform/types";
import { programPath } from "../../toolchain/install";
import { runIsolated } from "../../toolchain/isolation";
import { type TerraformDiagnostic, withFiles } from "../../toolchain/terraform";
import type { Mocks } from "./inputs";
import type { Provider } from "./providers";

const TEST_FILE = "conformance.tftest.hcl";
/** A module may have only one `required_providers` block, but an override file may add to it. */
const REQUIREMENTS_FILE = "conformance_override.tf";

/** An item of `resource_changes`, in a plan or in a preview. */
export interface ResourceChange {
  readonly address: string;
  readonly mode: "managed" | "data";
  readonly type: string;
  readonly change: {
    readonly after?: unknown;
    readonly after_unknown?: unknown;
    readonly after_sensitive?: unknown;
  };
}

export interface Plan {
  /** Each run's changes. What differs between two runs is random text that a mock made up. */
  readonly runs: readonly (readonly ResourceChange[])[];
  /** The real providers' schemas of the types in the plan, by `schemaKey`. */
  readonly schemas: Readonly<Record<string, RawBlock>>;
}

export interface PlanRequest {
  readonly dir: string;
  readonly root: Module;
  readonly providers: readonly Provider[];
  readonly variableFile: string;
  readonly mocks: Mocks;
}

interface TestEvent {
  readonly diagnostic?: TerraformDiagnostic;
  readonly test_plan?: { readonly resource_changes?: readonly ResourceChange[] };
}

export function schemaKey({ mode, type }: ResourceChange): string {
  return `${mode}.${type}`;
}

/** A mock takes effect only for a provider that the root itself names. */
function requirementsFile({ root, providers }: PlanRequest): string {
  const entries = providers
    .filter(({ name }) => !requirementsOf(root).get(name)?.declared)
    .map(({ name, source }) => `    ${name} = { source = "${source}" }\n`);
  return `terraform {\n  required_providers {\n${entries.join("")}  }\n}\n`;
}

function testFile({ root, providers, mocks }: PlanRequest): string {
  const mockProviders = providers.flatMap(({ name, source }) => {
    const aliases = root.blocks.filter(({ kind, type }) => kind === "provider" && type === name);
    return [...new Set(["", ...aliases.map((block) => block.name)])].map(
      (alias) =>
        `mock_provider "${name}" {\n${alias && `alias = "${alias}"\n`}${mocks.defaults.get(source)?.join("") ?? ""}}\n`,
    );
  });
  // A plan leaves a resource's computed values unknown, so without data sources nothing is random.
  const runs = mocks.defaults.size === 0 ? ["first"] : ["first", "second"];
  return [
    ...mockProviders,
    ...mocks.overrides,
    ...runs.map((name) => `run "${name}" {\n  command = plan\n}\n`),
  ].join("\n");
}

/** A plan's event ends with the providers' schemas, which take 19 MB for AWS, and then with its type. */
function parseEvent(line: string): TestEvent {
  const schemas = line.lastIndexOf(',"provider_schemas":');
  return JSON.parse(schemas < 0 ? line : `${line.slice(0, schemas)}}}`) as TestEvent;
}

async function runTest({ dir, providers, variableFile }: PlanRequest): Promise<TestEvent[] | string> {
  // As overrides, providers need no `init`, and their programs aren't hashed.
  const overrides = providers.map(({ source, dir: program }) => `"${source}" = ${JSON.stringify(program)}\n`);
  const rc = `provider_installation {\ndev_overrides {\n${overrides.join("")}}\n}\n`;
  const command = [
    await programPath(),
    "test",
    "-verbose",
    "-json",
    `-filter=${TEST_FILE}`,
    `-var-file=${variableFile}`,
  ];
  const { stdout, stderr } = await withFiles({ rc }, (home) => runIsolated(command, { cwd: dir, home }));
  const lines = stdout.split("\n").filter((line) => line.startsWith("{"));
  return lines.length === 0 ? stderr : lines.map(parseEvent);
}

function schemasIn(changes: readonly ResourceChange[], providers: readonly Provider[]): Plan["schemas"] {
  return Object.fromEntries(
    changes.flatMap((change) =>
      providers.flatMap(({ schema }) => {
        const types = change.mode === "data" ? schema.data_source_schemas : schema.resource_schemas;
        const block = types?.[change.type]?.block;
        return block ? [[schemaKey(change), block] as const] : [];
      }),
    ),
  );
}

/** The plan, or why there is none. */
export async function mockedPlan(request: PlanRequest): Promise<Plan | string> {
  const added = { [TEST_FILE]: testFile(request), [REQUIREMENTS_FILE]: requirementsFile(request) };
  for (const [name, text] of Object.entries(added)) await writeFile(join(request.dir, name), text);
  const events = await runTest(request);
  for (const name of Object.keys(added)) await rm(join(request.dir, name));
  if (typeof events === "string") throw new Error(`Terraform did not start without a network:\n${events}`);

  const error = events.find(({ diagnostic }) => diagnostic?.severity === "error")?.diagnostic;
  if (error) return `${error.summary}: ${error.detail} (${error.range?.filename}:${error.range?.start.line})`;
  const runs = events.flatMap(({ test_plan }) => (test_plan ? [test_plan.resource_changes ?? []] : []));
  const [first = []] = runs;
  if (!first.some(({ mode }) => mode === "managed")) return "The plan builds nothing";
  if (new Set(runs.map((run) => run.map(({ address }) => address).join())).size > 1)
    return "Addresses hold random text";
  return { runs, schemas: schemasIn(first, request.providers) };
}
