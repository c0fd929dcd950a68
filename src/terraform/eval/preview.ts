import type { Expression, Path } from "../../hcl/ast";
import { followPath } from "../../hcl/path";
import { memoize } from "../cache";
import { layersOf } from "../overrides";
import type { Block, Module, Project } from "../types";
import { displayValue } from "../values/display";
import { toDouble } from "../values/float";
import { isMapping, isSequence, UNKNOWN, type Value } from "../values/value";
import { evaluate } from "./evaluate";
import { instancesOf } from "./repetition";
import type { Resolver, Result } from "./scope";
import { assignedValues, automaticFilesOf } from "./variable-files";
import { withVariables } from "./variables";

// These take each variable at its default. Given the project, they read `terraform.tfvars` and
// `*.auto.tfvars` first, as Terraform does.

type Primitive = string | number | boolean;

const withDefaults = memoize((module: Module) => withVariables(module, new Map()));
const withFiles = memoize((project: Project) =>
  memoize((module: Module) => withVariables(module, assignedValues(project, automaticFilesOf(module)))),
);

export function previewResolver(module: Module, project: Project | undefined): Resolver {
  return project && module.variableFiles.length > 0 ? withFiles(project)(module) : withDefaults(module);
}

function partOf(value: Value, step: Path[number]): Value {
  if (isMapping(value)) return value.entries.get(String(step)) ?? UNKNOWN;
  return (isSequence(value) && value.items[Number(step)]) || UNKNOWN;
}

/** The path may lead on into a value that is computed, such as a key of `merge(…)`. */
function resultAt(
  module: Module,
  block: Block,
  path: Path,
  project: Project | undefined,
): Result | undefined {
  for (const layer of layersOf(module, block).toReversed()) {
    const { place, rest } = followPath(layer.body, path);
    if (!("value" in place)) continue;
    const result = evaluate(place.value, previewResolver(module, project));
    const secret = block.kind === "variable" && previewResolver(module, project)(block.address).sensitive;
    return { ...result, value: rest.reduce(partOf, result.value), sensitive: result.sensitive || secret };
  }
  return undefined;
}

function textOf(result: Result | undefined): string | undefined {
  if (!result || result.value.kind === "unknown") return undefined;
  return result.sensitive ? "(sensitive value)" : displayValue(result.value);
}

/** The value at a block's path as a line of HCL, if anything is known of it. */
export function previewValue(
  module: Module,
  block: Block,
  path: Path,
  project?: Project,
): string | undefined {
  return textOf(resultAt(module, block, path, project));
}

/** The same for an expression that is not in the module, such as one that is being typed. */
export function previewExpression(
  module: Module,
  expression: Expression,
  project?: Project,
): string | undefined {
  return textOf(evaluate(expression, previewResolver(module, project)));
}

function primitiveOf(value: Value): Primitive | undefined {
  if (value.kind === "number") return toDouble(value.value);
  return value.kind === "string" || value.kind === "bool" ? value.value : undefined;
}

export function knownValue(
  module: Module,
  block: Block,
  path: Path,
  project?: Project,
): Primitive | undefined {
  const result = resultAt(module, block, path, project);
  return result && !result.sensitive ? primitiveOf(result.value) : undefined;
}

export function knownList(
  module: Module,
  block: Block,
  path: Path,
  project?: Project,
): Primitive[] | undefined {
  const result = resultAt(module, block, path, project);
  if (!result || result.sensitive || !isSequence(result.value)) return undefined;
  const items = result.value.items.map(primitiveOf);
  return items.every((item) => item !== undefined) ? items : undefined;
}

/** How many instances `count` or `for_each` makes, if the block has one and that is known. */
export function instanceCount(module: Module, block: Block, project?: Project): number | undefined {
  for (const name of ["count", "for_each"] as const) {
    const result = resultAt(module, block, [name], project);
    if (result) return instancesOf(name, result.value);
  }
  return undefined;
}
