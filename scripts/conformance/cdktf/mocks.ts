// Writes the test that plans a module with every provider mocked.
import { stringValue } from "../../../src/hcl/literal";
import { attributeOf } from "../../../src/hcl/path";
import { quote } from "../../../src/hcl/print";
import type { SchemaStore } from "../../../src/schema/store";
import type { CtyType } from "../../../src/schema/types";
import { assignedValues, automaticFilesOf } from "../../../src/terraform/eval/variable-files";
import { parseTypeConstraint } from "../../../src/terraform/language/type-constraint";
import { moduleTree } from "../../../src/terraform/module-tree";
import { effectiveAttribute } from "../../../src/terraform/overrides";
import { schemaOf } from "../../../src/terraform/providers/lookup";
import { requirementsOf } from "../../../src/terraform/providers/requirements";
import type { Block, Module, Project } from "../../../src/terraform/types";

const UUID = "00000000-0000-0000-0000-000000000000";

/** Text that a provider is likely to accept, by the name of what holds it. */
const SAMPLES: readonly (readonly [RegExp, string])[] = [
  [/(tenant|object|client|subscription|principal|application)_id/, UUID],
  [/account_id/, "123456789012"],
  [/arns?$/, "arn:aws:iam::123456789012:role/sample"],
  [/json$|policy$/, "{}"],
  [/cidr|address_(space|prefix)/, "10.0.0.0/16"],
  [/password|secret/, "Sample-passw0rd!"],
  [/email/, "sample@example.com"],
  [/partition/, "aws"],
  [/location/, "eastus"],
  [/region/, "us-east-1"],
];

function sample(name: string, type: CtyType): string {
  if (type === "number") return "2";
  if (type === "bool") return "true";
  if (typeof type === "string")
    return quote(SAMPLES.find(([pattern]) => pattern.test(name))?.[1] ?? "sample");
  switch (type[0]) {
    case "map":
      return `{ sample = ${sample(name, type[1])} }`;
    case "object":
      return `{ ${Object.entries(type[1])
        .map(([key, member]) => `${key} = ${sample(key, member)}`)
        .join(", ")} }`;
    case "tuple":
      return `[${type[1].map((member) => sample(name, member)).join(", ")}]`;
    default: {
      const item = sample(name, type[1]);
      return item === '"sample"' ? '["sample-a", "sample-b", "sample-c"]' : `[${item}]`;
    }
  }
}

function isSimple(type: CtyType): boolean {
  return typeof type === "string"
    ? type !== "dynamic"
    : (type[0] === "list" || type[0] === "set") && type[1] === "string";
}

/** Left alone, a mocked data source gives other random text on each run. */
function dataMocks(
  project: Project,
  modules: readonly Module[],
  schemas: SchemaStore,
  provider: string,
): string[] {
  const types = new Map<string, string>();
  for (const module of modules) {
    for (const block of module.blocks.filter(({ kind }) => kind === "data")) {
      const lookup = schemaOf(project, module, block, schemas);
      if (lookup.status !== "ready" || lookup.provider.name !== provider) continue;
      const computed = [...lookup.type.block.attributes].filter(
        ([, { computed, type }]) => computed && isSimple(type),
      );
      const defaults = computed.map(([name, { type }]) => `      ${name} = ${sample(name, type)}\n`).join("");
      types.set(block.type, `  mock_data "${block.type}" {\n    defaults = {\n${defaults}    }\n  }\n`);
    }
  }
  return [...types.values()];
}

function requiredVariables(project: Project, root: Module): string[] {
  const given = assignedValues(project, automaticFilesOf(root));
  return [...root.byAddress.values()]
    .filter(
      (block) =>
        block.kind === "variable" && !effectiveAttribute(root, block, "default") && !given.has(block.name),
    )
    .map(({ name, body }) => {
      const type = attributeOf(body, "type")?.value;
      return `  ${name} = ${sample(name, type ? parseTypeConstraint(type).type : "string")}\n`;
    });
}

function importTarget({ body, segment }: Block): string {
  const to = attributeOf(body, "to")?.value;
  const address = stringValue(to) ?? segment.text.slice(to?.start, to?.end).replace(/\[[^\]]*\]$/, "");
  return `override_resource {\n  target = ${address}\n}\n`;
}

/** Why a plan could do something real, despite the mocks. */
export function whyUnsafe(project: Project): string | undefined {
  const [root, ...children] = moduleTree(project, project.module(""));
  if (children.some((child) => child.blocks.some((block) => block.kind === "provider")))
    return "a called module configures its own provider, which can't be mocked";
  const modules = [root, ...children].filter((module) => module !== undefined);
  if (modules.some((module) => module.blocks.some((block) => block.type === "terraform_remote_state")))
    return "it reads another state";
  return undefined;
}

export function mockedPlan(project: Project, schemas: SchemaStore): string {
  const root = project.module("");
  const modules = moduleTree(project, root);
  const names = new Set(modules.flatMap((module) => [...requirementsOf(module).keys()]));
  names.delete("terraform");
  const aliased = root.blocks.filter((block) => block.kind === "provider" && block.name !== "");
  const mocks = [...[...names].map((type) => ({ type, name: "" })), ...aliased].map(({ type, name }) => {
    const alias = name === "" ? "" : `  alias = "${name}"\n`;
    return `mock_provider "${type}" {\n${alias}${dataMocks(project, modules, schemas, type).join("")}}\n`;
  });
  return [
    ...new Set(mocks),
    ...new Set(root.blocks.filter((block) => block.kind === "import").map(importTarget)),
    `variables {\n${requiredVariables(project, root).join("")}}\n`,
    'run "plan" {\n  command = plan\n}\n',
  ].join("\n");
}
