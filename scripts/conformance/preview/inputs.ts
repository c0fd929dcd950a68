// Writes the inputs that Terraform and the preview both get: values for variables, and mocks of data sources.
import { RE2JS } from "re2js";
import type { Expression } from "../../../src/hcl/ast";
import { stringValue } from "../../../src/hcl/literal";
import { attributeOf, blocksOf } from "../../../src/hcl/path";
import { quote } from "../../../src/hcl/print";
import { unwrap, walkExpression } from "../../../src/hcl/walk";
import type { RawBlock } from "../../../src/schema/raw";
import type { CtyType } from "../../../src/schema/types";
import { assignedValues, automaticFilesOf } from "../../../src/terraform/eval/variable-files";
import { parseTypeConstraint } from "../../../src/terraform/language/type-constraint";
import { effectiveAttribute } from "../../../src/terraform/overrides";
import type { Block, Project } from "../../../src/terraform/types";
import { type Provider, providerOf } from "./providers";
import type { Call } from "./roots";
import { type Holder, sampleTexts, sampleValue } from "./samples";

export interface Mocks {
  /** The `mock_data` blocks of each provider, by its source. */
  readonly defaults: ReadonlyMap<string, readonly string[]>;
  readonly overrides: readonly string[];
}

/** A text that a condition allows: one that it lists or compares with, or a sample that matches its pattern. */
function allowedBy(condition: Expression, holder: Holder): string | undefined {
  let allowed: string | undefined;
  walkExpression(condition, (expression) => {
    if (expression.kind === "unary") return false;
    if (expression.kind === "binary" && expression.operator === "==")
      allowed ||= stringValue(expression.right);
    if (expression.kind !== "call" || !expression.args[0]) return true;
    const first = unwrap(expression.args[0]);
    if (expression.name === "contains" && first.kind === "tuple") allowed ||= stringValue(first.items[0]);
    const pattern = expression.name.startsWith("regex") ? stringValue(first) : undefined;
    if (pattern !== undefined) {
      const compiled = RE2JS.compile(pattern);
      const candidates = [...sampleTexts(holder), ...(pattern.match(/[\w-]{2,}/g) ?? [])];
      allowed ||= candidates.find((text) => compiled.matcher(text).find());
    }
    return true;
  });
  return allowed;
}

function guessedType(name: string): CtyType {
  if (/(tags|labels)$/.test(name)) return ["map", "string"];
  return /(ids|arns|zones|subnets|cidrs|names)$/.test(name) ? ["list", "string"] : "string";
}

function valueFor({ name, body }: Block, cloud: string): string {
  const holder = { cloud, name, seed: "var", index: 0 };
  const written = attributeOf(body, "type")?.value;
  const declared = written ? parseTypeConstraint(written).type : "dynamic";
  const type = declared === "dynamic" ? guessedType(name) : declared;
  const allowed = blocksOf(body, "validation")
    .flatMap((validation) => attributeOf(validation.body, "condition")?.value ?? [])
    .flatMap((condition) => (type === "string" ? (allowedBy(condition, holder) ?? []) : []));
  return allowed[0] ? quote(allowed[0]) : sampleValue(type, holder);
}

/** A variable file for the root's variables that have neither a default nor a value in an automatic file. */
export function variableFile(project: Project, cloud: string): string {
  const root = project.module("");
  const given = assignedValues(project, automaticFilesOf(root));
  return [...root.byAddress.values()]
    .filter((block) => block.kind === "variable" && !given.has(block.name))
    .filter((block) => !effectiveAttribute(root, block, "default"))
    .map((block) => `${block.name} = ${valueFor(block, cloud)}\n`)
    .join("");
}

/**
 * Every computed attribute gets a value, so that Terraform makes none up. A `nested_type` attribute is the
 * exception, since a mock can't give it items.
 */
function computedValues(type: string, schema: RawBlock, cloud: string, seed: string): string {
  const lines = Object.entries(schema.attributes ?? {}).flatMap(([name, attribute]) =>
    attribute.computed && attribute.type
      ? [`    ${name} = ${sampleValue(attribute.type, { cloud, name: `${type}_${name}`, seed, index: 0 })}\n`]
      : [],
  );
  return `{\n${lines.join("")}  }`;
}

/**
 * Each type of data source gets defaults. Where a module has several of a type, all but the first get values of their
 * own, unless the module is repeated: the target would then need its instance keys.
 */
export function dataMocks(calls: readonly Call[], providers: readonly Provider[], cloud: string): Mocks {
  const defaults = new Map<string, string[]>();
  const overrides: string[] = [];
  for (const { key, module, repeated } of calls) {
    const seen = new Set<string>();
    for (const block of module.byAddress.values()) {
      const { kind, type, address } = block;
      const provider = kind === "data" ? providerOf(module, block, providers) : undefined;
      const schema = provider?.schema.data_source_schemas?.[type]?.block;
      if (!provider || !schema) continue;
      const mock = `mock_data "${type}" {\n  defaults = ${computedValues(type, schema, cloud, "")}\n}\n`;
      defaults.set(provider.source, [...new Set(defaults.get(provider.source)).add(mock)]);
      if (seen.has(type) && !repeated) {
        const target = key === "" ? address : `module.${key.replaceAll(".", ".module.")}.${address}`;
        overrides.push(
          `override_data {\n  target = ${target}\n  values = ${computedValues(type, schema, cloud, target)}\n}\n`,
        );
      }
      seen.add(type);
    }
  }
  return { defaults, overrides };
}

export function mockFile({ defaults, overrides }: Mocks): string {
  return [...new Set([...defaults.values()].flat()), ...overrides].join("\n");
}
