import type { Expression } from "../../hcl/ast";
import { evaluate } from "../eval/evaluate";
import { previewResolver } from "../eval/preview";
import { instancesOf } from "../eval/repetition";
import { effectiveAttribute } from "../overrides";
import type { Block, ModuleInProject, Reference } from "../types";
import { toDouble } from "../values/float";
import { isMapping, UNKNOWN, type Value } from "../values/value";

/** A greater `count` is taken as unknown, so that its keys are never listed. */
const MAX_COUNT = 1024;

function valueOf({ project, module }: ModuleInProject, expression: Expression): Value {
  const { value, sensitive } = evaluate(expression, previewResolver(module, project));
  return sensitive ? UNKNOWN : value;
}

function keyOf(value: Value): string | undefined {
  if (value.kind === "number") return String(toDouble(value.value));
  return value.kind === "string" ? value.value : undefined;
}

/** The keys of a repeated block's instances, as text, if they are known with the variables' present values. */
export function instanceKeysOf(scope: ModuleInProject, block: Block): string[] | undefined {
  const [count, forEach] = ["count", "for_each"].map(
    (name) => effectiveAttribute(scope.module, block, name)?.attribute.value,
  );
  if (count) {
    const length = instancesOf("count", valueOf(scope, count)) ?? Infinity;
    return length <= MAX_COUNT ? Array.from({ length }, (_, index) => String(index)) : undefined;
  }
  const collection = forEach ? valueOf(scope, forEach) : UNKNOWN;
  if (isMapping(collection)) return [...collection.entries.keys()];
  return collection.kind === "set" && collection.known
    ? collection.items.flatMap((item) => keyOf(item) ?? [])
    : undefined;
}

/** The `2` of `aws_subnet.a[2].id`. */
export function instanceKeyIn({ expression, span }: Reference): Expression | undefined {
  for (let at = expression; "target" in at; at = at.target) {
    if (at.kind === "index" && at.target.end === span.end) return at.key;
  }
  return undefined;
}

/** The keys of the instances that a reference reads, over all of its holder's instances, if they are known. */
export function keysReadBy(
  scope: ModuleInProject,
  holder: Block,
  reference: Reference,
): string[] | undefined {
  const key = instanceKeyIn(reference);
  if (!key) return undefined;
  if (/^(count\.index|each\.key)$/.test(holder.segment.text.slice(key.start, key.end)))
    return instanceKeysOf(scope, holder);
  const known = keyOf(valueOf(scope, key));
  return known === undefined ? undefined : [known];
}
