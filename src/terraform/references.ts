import type { BlockSyntax, Body, Expression, Path } from "../hcl/ast";
import { keyOf, stringValue } from "../hcl/literal";
import { parseExpression } from "../hcl/parse";
import { attributeOf, pathNameOf } from "../hcl/path";
import {
  type BoundNames,
  NO_BOUND_NAMES,
  type TraversalStep,
  traversalOf,
  unwrap,
  walkExpression,
  withNames,
} from "../hcl/walk";
import type { BlockKind, Reference } from "./types";

/** Names that start a traversal without naming a block. */
export const CONTEXT_NAMES: ReadonlySet<string> = new Set([
  "count",
  "each",
  "self",
  "path",
  "terraform",
  "tofu",
]);
/** Prefixes that a type and a name follow. Other addresses have two parts. */
export const TYPED_PREFIXES: ReadonlySet<string> = new Set(["data", "ephemeral", "resource", "action"]);

type ArgumentRole = Reference["role"] | "dependency" | "none";

interface Collector {
  readonly path: Path;
  readonly role: Reference["role"];
  readonly found: Reference[];
}

/** Every mention of another block, from syntax alone. */
export function referencesIn(kind: BlockKind, body: Body): Reference[] {
  const found: Reference[] = [];
  collectBody(kind, body, [], NO_BOUND_NAMES, found);
  // OpenTofu lets settings read variables and locals; other names there are the block's own.
  if (kind === "terraform") return found.filter(({ address }) => /^(var|local)\./.test(address));
  if (kind !== "check") return found;
  const scoped = body.items.map((item) =>
    item.kind === "block" ? [item.type, ...item.labels.map((label) => label.value)].join(".") : "",
  );
  return found.filter(({ address }) => !scoped.includes(address));
}

/** The name by which a `dynamic` block's content reads the current element. */
export function iteratorOf(dynamic: BlockSyntax): string {
  const iterator = attributeOf(dynamic.body, "iterator")?.value;
  return iterator?.kind === "variable" ? iterator.name : pathNameOf(dynamic);
}

function collectBody(
  kind: BlockKind,
  body: Body,
  path: Path,
  scope: BoundNames,
  found: Reference[],
  outer = scope,
): void {
  const counts = new Map<string, number>();
  for (const item of body.items) {
    if (item.kind === "attribute") {
      const role = roleOf(kind, path, item.name);
      // A dynamic block's collection is read before its iterator exists.
      collectArgument(
        item.value,
        role,
        [...path, item.name],
        item.name === "for_each" ? outer : scope,
        found,
      );
      continue;
    }
    const name = pathNameOf(item);
    const position = counts.get(name) ?? 0;
    counts.set(name, position + 1);
    const inner = item.type === "dynamic" ? withNames(scope, iteratorOf(item)) : scope;
    collectBody(kind, item.body, [...path, name, position], inner, found, scope);
  }
}

function roleOf(kind: BlockKind, parent: Path, name: string): ArgumentRole {
  if (parent[0] === "lifecycle" && parent.length === 2 && name === "ignore_changes") return "none";
  const onResource = kind === "check" ? parent[0] === "data" && parent.length === 2 : parent.length === 0;
  if (!onResource) return "value";
  if (name === "depends_on") return "dependency";
  switch (kind) {
    case "variable":
      return name === "type" ? "none" : "value";
    case "module":
      return name === "providers" ? "provider" : "value";
    case "moved":
    case "removed":
      return "address";
    case "import":
      if (name === "to") return "address";
      return name === "provider" ? "provider" : "value";
    case "provider":
      return "value";
    default:
      return name === "provider" ? "provider" : "value";
  }
}

function collectArgument(
  value: Expression,
  role: ArgumentRole,
  path: Path,
  scope: BoundNames,
  found: Reference[],
): void {
  if (role === "none") return;
  if (value.kind === "tuple") {
    value.items.forEach((item, index) => collectArgument(item, role, [...path, index], scope, found));
  } else if (value.kind === "object") {
    for (const item of value.items) {
      const key = keyOf(item);
      if (key !== undefined || role === "provider") {
        collectArgument(item.value, role, [...path, key ?? dottedName(item.key)], scope, found);
      } else
        for (const part of [item.key, item.value])
          collectExpression(part, false, scope, { path, role: "value", found });
    }
  } else {
    const collector: Collector = { path, role: role === "dependency" ? "value" : role, found };
    if (role === "dependency" || role === "provider") collectQuoted(value, collector);
    collectExpression(value, true, scope, collector);
  }
}

function dottedName(expression: Expression): string {
  const { root, steps } = traversalOf(expression);
  return [root.kind === "variable" ? root.name : "", ...steps.map(memberName)].join(".");
}

/** Terraform 0.11 wrote dependencies and providers in quotes, and that is still accepted. */
function collectQuoted(value: Expression, collector: Collector): void {
  const text = stringValue(value);
  const inner = text === undefined ? undefined : parseExpression(text).expression;
  const reference = inner && referenceOf(inner, true, collector);
  if (!reference) return;
  const span = { start: value.start + 1 + reference.span.start, end: value.start + 1 + reference.span.end };
  collector.found.push({ ...reference, span, expression: value });
}

function collectExpression(
  top: Expression,
  mayBeWhole: boolean,
  outer: BoundNames,
  collector: Collector,
): void {
  const bare = unwrap(top);
  const visit = (expression: Expression, scope: BoundNames): boolean => {
    const { root, steps } = traversalOf(expression);
    if (root.kind !== "variable" && steps.length === 0) return true;
    if (root.kind !== "variable") collectExpression(root, false, scope, collector);
    else if (!scope.has(root.name)) {
      const reference = referenceOf(expression, mayBeWhole && expression === bare, collector);
      if (reference) collector.found.push(reference);
    }
    for (const step of steps)
      if (step.kind === "index") collectExpression(step.key, false, scope, { ...collector, role: "value" });
    return false;
  };
  walkExpression(top, visit, outer);
}

function referenceOf(
  expression: Expression,
  whole: boolean,
  { path, role }: Collector,
): Reference | undefined {
  const { root, steps } = traversalOf(expression);
  if (root.kind !== "variable" || CONTEXT_NAMES.has(root.name)) return undefined;
  const length =
    role === "provider" ? Number(steps[0]?.kind === "member") : TYPED_PREFIXES.has(root.name) ? 2 : 1;
  const names = steps.slice(0, length).map(memberName);
  if (names.length < length || names.includes(undefined)) return undefined;
  const prefix = role === "provider" ? ["provider", root.name] : root.name === "resource" ? [] : [root.name];
  const span = { start: root.start, end: (steps[length - 1] ?? root).end };
  const attribute = memberName(steps.slice(length).find((step) => step.kind === "member"));
  return { address: [...prefix, ...names].join("."), path, span, expression, attribute, whole, role };
}

function memberName(step: TraversalStep | undefined): string | undefined {
  return step?.kind === "member" ? step.name : undefined;
}
