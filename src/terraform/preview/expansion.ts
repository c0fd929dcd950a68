import type { Expression } from "../../hcl/ast";
import { attributeOf, blocksOf } from "../../hcl/path";
import type { Block } from "../types";
import { tryConvert } from "../values/convert";
import { Mismatch } from "../values/fault";
import { toInteger } from "../values/float";
import { deepMarks, hasAssumed, selectionMarks, withMarks } from "../values/marks";
import { isMapping, type Marks, sortedEntries, UNKNOWN, type Value } from "../values/value";
import { listed } from "../wording";
import { ONLY_INSTANCE, PLACEHOLDER } from "./addresses";
import { sameEntries, sameMarks, sameValue } from "./equality";
import { withSource } from "./tracing";
import type { Expansion, Iteration, ModuleInstance } from "./types";

/** In the whole preview, and so in one block too. */
export const MAX_INSTANCES = 50_000;

export const TOO_MANY = `The preview lists at most ${String(MAX_INSTANCES).replace(/000$/, ",000")} instances.`;

type Argument = Extract<Expansion, { kind: "unknown" }>["argument"];

const SINGLE: Expansion = { kind: "single" };
export const CYCLIC: Expansion = { kind: "unknown", argument: "count", reason: "It depends on itself." };

function repetitionIn(
  layers: readonly Block[],
): { argument: Argument; holder: Block; expression: Expression } | undefined {
  for (const holder of layers.toReversed()) {
    for (const argument of ["count", "for_each"] as const) {
      const expression = attributeOf(holder.body, argument)?.value;
      if (expression) return { argument, holder, expression };
    }
    for (const { body } of blocksOf(holder.body, "lifecycle")) {
      const expression = attributeOf(body, "enabled")?.value;
      if (expression) return { argument: "enabled", holder, expression };
    }
  }
  return undefined;
}

/** What would settle an unknown value. */
function whyUnknown(argument: Argument, marks: Marks | undefined): string {
  const missing = marks?.missing.map(({ name }) => name) ?? [];
  if (missing.length > 0) return `Its ${argument} needs a value for ${listed(missing)}.`;
  const computed = marks?.origins.flatMap(({ kind, name }) => (kind === "resource" ? [name] : [])) ?? [];
  if (computed.length > 0)
    return `Its ${argument} depends on ${listed(computed)}, which is known only after apply.`;
  return `Its ${argument} depends on something that can't be worked out offline.`;
}

export function computeExpansion(module: ModuleInstance, address: string): Expansion {
  const repetition = repetitionIn(module.layersAt(address));
  if (!repetition) return SINGLE;
  const { argument, holder, expression } = repetition;
  const { value, problem } = module.evaluator().evaluate(expression);
  const invalid = (reason: string): Expansion => ({ kind: "unknown", argument, reason, invalid: true });
  if (problem?.kind === "too-costly")
    return { kind: "unknown", argument, reason: `Its ${argument} is past the preview's evaluation budget.` };
  if (problem?.kind === "fault" && [...problem.read.values()].some(hasAssumed))
    return {
      kind: "unknown",
      argument,
      reason: `Its ${argument} can't be worked out from the assumed values.`,
    };
  if (problem?.kind === "fault")
    return invalid(`Its ${argument} has an error.${problem.sensitive ? "" : ` ${problem.fault.detail}`}`);
  if (value.kind === "unknown" || (value.kind === "set" && !value.known)) {
    const marks = deepMarks(value);
    return { kind: "unknown", argument, reason: whyUnknown(argument, marks), marks, value };
  }
  const source = { kind: "block", dir: module.dir, blockId: holder.id, path: [argument] } as const;
  const expansion =
    argument === "for_each" ? forEachOf(withSource(value, expression, source)) : countOf(argument, value);
  if (typeof expansion === "string") return invalid(`Its ${argument} ${expansion}.`);
  return sizeOfExpansion(expansion) > MAX_INSTANCES
    ? { kind: "unknown", argument, reason: TOO_MANY }
    : expansion;
}

/** The expansion, or what is wrong with the value. */
function countOf(argument: "count" | "enabled", value: Value): Expansion | string {
  const converted = tryConvert(value, argument === "count" ? "number" : "bool");
  const marks = selectionMarks(value.marks);
  if (argument === "enabled") {
    if (converted instanceof Mismatch || converted.kind !== "bool") return "must be true or false";
    return { kind: converted.value ? "single" : "disabled", marks };
  }
  const length =
    converted instanceof Mismatch || converted.kind !== "number" ? -1n : toInteger(converted.value);
  if (length === undefined || length < 0n) return "must be a whole number, zero or more";
  return { kind: "count", length: Number(length), marks };
}

function forEachOf(given: Value): Expansion | string {
  const asSet = given.kind === "tuple" && given.mayBeSet ? tryConvert(given, ["set", "string"]) : given;
  const value = asSet instanceof Mismatch ? given : asSet;
  const marks = selectionMarks(value.kind === "set" ? deepMarks(value) : value.marks);
  if (marks?.sensitive) return "must not be sensitive, since its keys would show in addresses";
  if (!isMapping(value) && value.kind !== "set") return "must be a map, or a set of strings";
  const elements = new Map<string, Value>();
  if (isMapping(value))
    for (const [key, item] of sortedEntries(value)) elements.set(key, withMarks(item, value.marks));
  else {
    for (const item of value.items) {
      if (item.kind !== "string") return "must be a map, or a set of strings";
      elements.set(item.value, withMarks(item, value.marks));
    }
  }
  return { kind: "for_each", elements, marks };
}

/** How many instances there are. A placeholder counts as one. */
export function sizeOfExpansion(expansion: Expansion): number {
  if (expansion.kind === "count") return expansion.length;
  if (expansion.kind === "for_each") return expansion.elements.size;
  return expansion.kind === "disabled" ? 0 : 1;
}

/** Its `each` says what the instances wait for. */
export function placeholderOf({ marks }: Expansion): Iteration {
  return { ...PLACEHOLDER, each: withMarks(UNKNOWN, marks) };
}

export function iterationsOf(expansion: Expansion): Iteration[] {
  switch (expansion.kind) {
    case "single":
      return [ONLY_INSTANCE];
    case "disabled":
      return [];
    case "count":
      return Array.from({ length: expansion.length }, (_, key) => ({ key }));
    case "for_each":
      return [...expansion.elements].map(([key, each]) => ({ key, each, keyMarks: expansion.marks }));
    case "unknown":
      return [placeholderOf(expansion)];
  }
}

export function sameExpansion(a: Expansion, b: Expansion): boolean {
  if (a.kind !== b.kind || !sameMarks(a.marks, b.marks)) return false;
  if (a.kind === "for_each" && b.kind === "for_each") return sameEntries(a.elements, b.elements, sameValue);
  if (a.kind === "unknown" && b.kind === "unknown") return a.reason === b.reason && a.argument === b.argument;
  return sizeOfExpansion(a) === sizeOfExpansion(b);
}
