/** Finds where a value is written, and the edit that changes it and nothing else. */
import type { Remedy } from "../../cloud/exposure/types";
import type { Expression, Path } from "../../hcl/ast";
import { followPath, pathStartsWith, valueAt } from "../../hcl/path";
import type { ArgumentValue, ResourceInstance } from "../../terraform/preview/types";
import { isMapping, isSequence, type Value } from "../../terraform/values/value";
import type { FixSpec } from "../diagnostics/fixes";

export type ValueRemedy = Extract<Remedy, { kind: "value" }>;

/** The steps from a value down to each place where it has a part. */
function stepsTo(whole: Value, isPart: (value: Value) => boolean): Path[] {
  if (isPart(whole)) return [[]];
  const parts = isSequence(whole) ? [...whole.items.entries()] : isMapping(whole) ? [...whole.entries] : [];
  return parts.flatMap(([step, each]) => stepsTo(each, isPart).map((rest) => [step, ...rest]));
}

/** One local may give the same value to many arguments. The argument's name, or the rule that holds it, tells which is meant. */
function argumentWith(
  { arguments: all, values }: ResourceInstance,
  { value, argument: name, rule }: ValueRemedy,
): { argument: ArgumentValue; steps: Path } | undefined {
  // Reading a part of a marked collection copies it, but keeps its source and its entries.
  const isValue = (each: Value): boolean =>
    each === value || (!!each.source && each.source === value?.source && each.kind === value.kind);
  const found = all
    .filter(
      ({ path }) => path.at(-1) !== "for_each" && (name === "" || name.split(".").at(-1) === path.at(-1)),
    )
    .flatMap((argument) => stepsTo(argument.value, isValue).map((steps) => ({ argument, steps })));
  if (found.length === 1 || name !== "") return found[0];
  const [body] = stepsTo(
    values,
    (each) => !!rule && isMapping(each) && isMapping(rule) && each.entries === rule.entries,
  );
  const places = stepsTo(values, isValue);
  return body && places.length === found.length
    ? found[places.findIndex((place) => pathStartsWith(place, body))]
    : undefined;
}

export function isLiteral(expression: Expression | undefined): boolean {
  if (expression?.kind === "template") return expression.parts.every(({ kind }) => kind === "text");
  return expression?.kind === "bool";
}

export interface Use {
  readonly argument: ArgumentValue;
  /** As far towards the value as the text spells it out. */
  readonly path: Path;
  /** What stands at `path` gives this value alone, or a list of it alone. */
  readonly gives: "value" | "list" | "more";
}

/** Where an instance's own block has a value. */
export function findUse(instance: ResourceInstance, remedy: ValueRemedy, value: Value): Use | undefined {
  const { arguments: all, module, block } = instance;
  const found = argumentWith(instance, remedy);
  if (!found) return undefined;
  const { argument, steps } = found;
  const { holder } = argument;
  const written = valueAt(holder.body, argument.path);
  // A set's elements are not in the order of the text, so only the text itself tells them apart.
  const position =
    written?.kind === "tuple" && steps.length === 1 && value.kind === "string"
      ? written.items.findIndex(
          ({ start, end }) => holder.segment.text.slice(start, end) === `"${value.value}"`,
        )
      : -1;
  const isOnly = steps.length === 1 && isSequence(argument.value) && argument.value.items.length === 1;
  const isInOrder = argument.value.kind !== "set" || isOnly;
  const wanted = [...argument.path, ...(position >= 0 ? [position] : isInOrder ? steps : [])];
  const { rest } = followPath(holder.body, wanted);
  const path = wanted.slice(0, wanted.length - rest.length);
  const isRepeated =
    module.instancesOf(block.address).length > 1 ||
    all.filter((each) => each.path.join() === argument.path.join()).length > 1;
  const varies = isRepeated && !isLiteral(valueAt(holder.body, path)) && !!value.source;
  const isWhole = path.length === argument.path.length + steps.length;
  return { argument, path, gives: varies ? "more" : isWhole ? "value" : isOnly ? "list" : "more" };
}

/** `path` leads to the value, or to a list of it alone. */
export function fixAt(path: Path, { title, to, withBlock }: ValueRemedy, isList = false): FixSpec {
  if (to !== "") return { kind: "set", title, path, source: isList ? `[${to}]` : to };
  if (!withBlock)
    return isList ? { kind: "set", title, path, source: "[]" } : { kind: "remove", title, path };
  return { kind: "remove", title, path: path.slice(0, path.at(-3) === "content" ? -3 : -1) };
}
