import { checkModule } from "../../../src/checks/check-module";
import { indexLines } from "../../../src/hcl/lines";
import { NO_SCHEMAS } from "../../../src/schema/store";
import { openProject } from "../../../src/terraform/project";
import { percent } from "../../sweep/corpus";
import { validate, withFiles } from "../../toolchain/terraform";
import { generateExpressions } from "./expressions";

const TYPES = {
  text: "string",
  size: "number",
  flag: "bool",
  list: "list(string)",
  set: "set(string)",
  pair: "tuple([string, string])",
  sizes: "list(number)",
  map: "map(string)",
  object: "object({ a = string, b = optional(number) })",
  objects: "list(object({ name = string, size = number }))",
  any: "any",
};

const VARIABLES = {
  string: ["var.text", "var.any"],
  number: ["var.size", "var.any"],
  integer: ["var.size"],
  small: ["var.size"],
  bool: ["var.flag", "var.any"],
  strings: ["var.list", "var.set", "var.pair", "var.any"],
  numbers: ["var.sizes"],
  map: ["var.map", "var.object", "var.any"],
  objects: ["var.objects"],
  any: Object.keys(TYPES).map((name) => `var.${name}`),
};

export interface UnknownFigures {
  readonly expressions: number;
  readonly rejected: number;
  readonly caught: number;
  readonly falseErrors: readonly string[];
}

/** Expressions over variables, which `terraform validate` knows only by their types. */
export async function compareUnknownValues(seed: number, count: number): Promise<UnknownFigures> {
  const expressions = generateExpressions(seed, count, VARIABLES);
  const text = `locals {\n${expressions.map((source, i) => `l${i} = ${source}\n`).join("")}}\n`;
  const variables = Object.entries(TYPES).map(([name, type]) => `variable "${name}" { type = ${type} }\n`);
  const files = new Map([
    ["main.tf", text],
    ["variables.tf", variables.join("")],
  ]);
  const { diagnostics } = await withFiles(files, (dir) => validate(dir));
  const theirs = new Set(
    diagnostics.flatMap(({ severity, range }) => (severity === "error" ? [range?.start.line] : [])),
  );

  const project = openProject(files);
  const lines = indexLines(text);
  const ours = new Map(
    checkModule({ project, module: project.module(""), schemas: NO_SCHEMAS })
      .filter(({ severity }) => severity === "error")
      .map(({ span, detail }) => [lines.positionAt(span.start).line, detail]),
  );
  const falseErrors = [...ours]
    .filter(([line]) => !theirs.has(line))
    .map(([line, detail]) => `${lines.lineText(line)}\n  ${detail}`);
  return { expressions: count, rejected: theirs.size, caught: ours.size - falseErrors.length, falseErrors };
}

export function describeUnknownValues({
  expressions,
  rejected,
  caught,
  falseErrors,
}: UnknownFigures): string {
  return [
    `Expressions over unknown values: ${expressions}; Terraform rejects ${rejected}, ` +
      `${percent(caught, rejected)} of them caught; ${falseErrors.length} false errors.`,
    ...falseErrors,
  ].join("\n");
}
