import { literalValue } from "../../hcl/literal";
import { parseBody } from "../../hcl/parse";
import { literal } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { assignedValues, automaticFilesOf, type VariableFile } from "../../terraform/eval/variable-files";
import { RESERVED_INPUTS } from "../../terraform/language/meta-arguments";
import { inputsSchemaOf } from "../../terraform/language/variables";
import { isJsonFile } from "../../terraform/module-files";
import type { Block, Module, Project } from "../../terraform/types";
import type { Section } from "./types";

/** The module's variables as a form over the text of a `.tfvars` file. */
export function inputsForm(module: Module, text: string): Section {
  const schema = { ...inputsSchemaOf(module), open: false };
  return { source: { text, dialect: module.dialect }, path: [], schema, syntax: parseBody(text).body };
}

/** The module's variables as a form over a call to it, without the call's meta-arguments. */
export function callInputsForm(module: Module, call: Block): Section {
  const items = call.body.items.filter(
    (item) => item.kind === "attribute" && !RESERVED_INPUTS.has(item.name),
  );
  const source = { text: call.segment.text, dialect: module.dialect };
  return {
    source,
    path: [],
    schema: { ...inputsSchemaOf(module), open: false },
    syntax: { ...call.body, items },
  };
}

/** A JSON file is shown through its translation. */
export function variableText({ path, text, assignments }: VariableFile): string {
  if (!isJsonFile(path)) return text;
  return assignments
    .filter(({ name }) => isIdentifier(name))
    .map(({ name, value }) => `${name} = ${literal(literalValue(value) ?? null).source}\n`)
    .join("");
}

/** The variables that Terraform would still ask for, given these files and those that it reads by itself. */
export function missingInputs(project: Project, module: Module, files: readonly string[]): string[] {
  const assigned = assignedValues(project, [...automaticFilesOf(module), ...files]);
  const inputs = [...inputsSchemaOf(module).attributes];
  return inputs.flatMap(([name, { required }]) => (required && !assigned.has(name) ? [name] : []));
}
