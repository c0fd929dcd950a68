import type { Attribute, BlockSyntax, Body, Expression, ExpressionOf, ObjectItem, Path } from "./ast";
import { keyOf } from "./literal";

export function attributeOf(body: Body, name: string): Attribute | undefined {
  return body.items.find((item): item is Attribute => item.kind === "attribute" && item.name === name);
}

/** The name under which a nested block stands in a path: for `dynamic "x"`, that is `x`. */
export function pathNameOf(block: BlockSyntax): string {
  return block.type === "dynamic" ? (block.labels[0]?.value ?? block.type) : block.type;
}

/** The nested blocks of one type, `dynamic` ones included, in the order that paths count them. */
export function blocksOf(body: Body, type: string): BlockSyntax[] {
  return body.items.filter((item): item is BlockSyntax => item.kind === "block" && pathNameOf(item) === type);
}

/** Something that a path leads to, with what holds it. */
export type Place =
  | { readonly kind: "body"; readonly body: Body }
  | { readonly kind: "block"; readonly block: BlockSyntax; readonly body: Body; readonly parent: Body }
  | {
      readonly kind: "attribute";
      readonly attribute: Attribute;
      readonly value: Expression;
      readonly parent: Body;
    }
  | { readonly kind: "element"; readonly value: Expression; readonly parent: ExpressionOf<"tuple"> }
  | {
      readonly kind: "entry";
      readonly entry: ObjectItem;
      readonly value: Expression;
      readonly parent: ExpressionOf<"object">;
    };

/** Follows a path as far as it exists. `rest` is the part that doesn't. */
export function followPath(body: Body, path: Path): { place: Place; rest: Path } {
  let place: Place = { kind: "body", body };
  let index = 0;
  while (index < path.length) {
    const next: Place | undefined =
      "body" in place
        ? stepIntoBody(place.body, path[index], path[index + 1])
        : stepIntoValue(place.value, path[index]);
    if (!next) break;
    place = next;
    index += next.kind === "block" ? 2 : 1;
  }
  return { place, rest: path.slice(index) };
}

export function resolvePath(body: Body, path: Path): Place | undefined {
  const { place, rest } = followPath(body, path);
  return rest.length === 0 ? place : undefined;
}

/** The expression at a path, if there is one. */
export function valueAt(body: Body, path: Path): Expression | undefined {
  const place = resolvePath(body, path);
  return place && "value" in place ? place.value : undefined;
}

type PathStep = Path[number] | undefined;

function stepIntoBody(parent: Body, name: PathStep, position: PathStep): Place | undefined {
  if (typeof name !== "string") return undefined;
  const block = typeof position === "number" ? blocksOf(parent, name)[position] : undefined;
  if (block) return { kind: "block", block, body: block.body, parent };
  const attribute = attributeOf(parent, name);
  return attribute && { kind: "attribute", attribute, value: attribute.value, parent };
}

function stepIntoValue(parent: Expression, step: PathStep): Place | undefined {
  if (parent.kind === "tuple" && typeof step === "number") {
    const value = parent.items[step];
    return value && { kind: "element", value, parent };
  }
  if (parent.kind !== "object" || typeof step !== "string") return undefined;
  // Of two equal keys, the last one counts. In a module call's `providers`, a key may be written `aws.west`.
  const entry = parent.items.findLast((item) => (keyOf(item) ?? dottedName(item.key)) === step);
  return entry && { kind: "entry", entry, value: entry.value, parent };
}

/** `a.b.c` as text, if the expression is nothing but names and dots. */
export function dottedName(expression: Expression): string | undefined {
  if (expression.kind !== "member") return expression.kind === "variable" ? expression.name : undefined;
  const target = dottedName(expression.target);
  return target && `${target}.${expression.name}`;
}

export function pathText(path: Path): string {
  return path.join(".");
}

export function pathStartsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => step === path[index]);
}

/** The argument's own name: `subnetwork` for `network_interface.0.subnetwork`. */
export function argumentName(path: Path): string {
  return path.findLast((step) => typeof step === "string") ?? "";
}
