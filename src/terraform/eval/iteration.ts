import type { Expression, ExpressionOf } from "../../hcl/ast";
import { childrenOf, walkExpression } from "../../hcl/walk";
import { memoize } from "../cache";
import { describeType, isPrimitive, kindOf } from "../values/cty";
import { Fault } from "../values/fault";
import {
  derivedFrom,
  maybePending,
  mergeMarks,
  selectionMarks,
  withMarks,
  withoutSensitivity,
} from "../values/marks";
import { operand, type Role } from "../values/operand";
import {
  isMapping,
  isSequence,
  list,
  number,
  object,
  sortedEntries,
  string,
  tuple,
  typeOf,
  UNKNOWN,
  unknown,
  type Value,
} from "../values/value";
import { bind, type Scope, type Selection } from "./scope";

/** Each key with its value, in Terraform's order. Undefined for what is not a known collection. */
export function pairsOf(collection: Value): (readonly [Value, Value])[] | undefined {
  const { marks } = collection;
  const pair = (key: Value, item: Value): readonly [Value, Value] => [
    withMarks(key, marks),
    withMarks(item, marks),
  ];
  if (isMapping(collection)) return sortedEntries(collection).map(([key, item]) => pair(string(key), item));
  if (!isSequence(collection)) return undefined;
  return collection.items.map((item, i) => pair(collection.kind === "set" ? item : number(i), item));
}

interface Loop {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
}

/** A `for`'s collection, and a scope for each iteration unless the collection is unknown. */
export function iterate(
  loop: Loop,
  scope: Scope,
  selection?: Selection,
): { collection: Value; iterations: Scope[] | undefined } {
  const collection = scope.evaluate(loop.collection, scope, selection);
  if (collection.kind === "null") {
    const detail = "A for expression can't go through null.";
    throw new Fault("expression/iteration-over-null", detail, loop.collection);
  }
  // As in Terraform, the result is sensitive as a whole, so that `nonsensitive` can free it.
  const pairs = pairsOf(withoutSensitivity(collection));
  if (!pairs && isPrimitive(typeOf(collection))) {
    const detail = `A for expression needs a collection, not ${describeType(typeOf(collection))}.`;
    throw new Fault("expression/not-iterable", detail, loop.collection);
  }
  scope.run.spend(pairs?.length ?? 0);
  const iterations = pairs?.map(([key, item]) => bind(bind(scope, loop.keyName, key), loop.valueName, item));
  return { collection, iterations };
}

const CONDITION: Role = { code: "expression/invalid-for-condition", subject: "The condition after if" };
const KEY: Role = { code: "expression/invalid-key", subject: "A key" };

/** A collection, given the conditions and keys that decided what is in it. If one is unknown, so is it. */
function shapedBy(collection: Value, deciding: readonly Value[]): Value {
  const open = deciding.filter(({ kind }) => kind === "unknown");
  if (open.length === 0)
    return withMarks(collection, selectionMarks(mergeMarks(deciding.map(({ marks }) => marks))));
  const result = derivedFrom(UNKNOWN, [...deciding, collection]);
  // A plan may know what is unknown here, and then leave out or never read the parts that are pending.
  return open.some(({ marks }) => marks?.pending === "sure") ? result : maybePending(result);
}

/** The one attribute that a `for` reads of its elements, if it reads nothing else of them. */
const selectionOfLoop = memoize((loop: ExpressionOf<"for">): Selection | undefined => {
  const isElement = (part: Expression): boolean => part.kind === "variable" && part.name === loop.valueName;
  const read = new Set<string | undefined>();
  for (const part of childrenOf(loop).slice(1))
    walkExpression(part, (inner) => {
      const isMember = inner.kind === "member" && isElement(inner.target);
      if (isMember || isElement(inner)) read.add(isMember ? inner.name : undefined);
      return !isMember;
    });
  const [attribute] = read;
  return attribute !== undefined && read.size === 1 ? { attribute, indexed: true } : undefined;
});

export function evaluateFor(loop: ExpressionOf<"for">, scope: Scope): Value {
  const { collection, iterations } = iterate(loop, scope, selectionOfLoop(loop));
  if (!iterations) return derivedFrom(UNKNOWN, [collection]);
  // Terraform tries the condition on an unknown element first, so it can fail for an empty collection.
  if (loop.condition && iterations.length === 0) {
    scope.evaluate(loop.condition, bind(bind(scope, loop.keyName, UNKNOWN), loop.valueName, UNKNOWN));
  }
  const groups = new Map<string, Value[]>();
  const items: Value[] = [];
  const deciding = [collection];
  for (const iteration of iterations) {
    const wanted =
      loop.condition && operand(scope.evaluate(loop.condition, iteration), "bool", CONDITION, loop.condition);
    if (wanted) deciding.push(wanted);
    if (wanted && !(wanted.kind === "bool" && wanted.value)) continue;
    const key = loop.key && operand(scope.evaluate(loop.key, iteration), "string", KEY, loop.key);
    if (key) deciding.push(key);
    else items.push(scope.evaluate(loop.value, iteration));
    if (key?.kind === "string") addToGroup(groups, key.value, scope.evaluate(loop.value, iteration), loop);
  }
  if (!loop.key) return shapedBy(tuple(items), deciding);
  const entries = [...groups].map(
    ([key, group]) => [key, loop.group ? tuple(group) : (group[0] ?? UNKNOWN)] as const,
  );
  return shapedBy(object(entries), deciding);
}

function addToGroup(groups: Map<string, Value[]>, key: string, item: Value, loop: ExpressionOf<"for">): void {
  const group = groups.get(key);
  if (group && !loop.group) {
    const detail = `Two elements give the key "${key}". To group them, put ... after the value.`;
    throw new Fault("expression/duplicate-key", detail, loop.key);
  }
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function evaluateObject({ items }: ExpressionOf<"object">, scope: Scope): Value {
  const entries: [string, Value][] = [];
  const keys: Value[] = [];
  for (const item of items) {
    const key = operand(scope.evaluate(item.key, scope), "string", KEY, item.key);
    const value = scope.evaluate(item.value, scope);
    keys.push(key);
    if (key.kind === "string") entries.push([key.value, value]);
  }
  return shapedBy(object(entries), keys);
}

/** No identifier can be this, so it names a splat's current element safely. */
export const SPLAT_ITEM = "*";

/** `source` is the value of the splat's target. */
export function evaluateSplat(splat: ExpressionOf<"splat">, source: Value, scope: Scope): Value {
  return withMarks(unmarkedSplat(splat, source, scope), source.marks);
}

function unmarkedSplat(splat: ExpressionOf<"splat">, source: Value, scope: Scope): Value {
  const each = (item: Value): Value => scope.evaluate(splat.each, bind(scope, SPLAT_ITEM, item));
  if (source.kind === "null") {
    if (!["list", "set", "tuple"].includes(kindOf(source.type))) return tuple([]);
    throw new Fault("expression/splat-of-null", "[*] can't be used on a list that is null.");
  }
  if (source.kind === "unknown") {
    const { type } = source;
    if (typeof type !== "string" && (type[0] === "list" || type[0] === "set")) {
      return unknown(["list", typeOf(each(unknown(type[1])))]);
    }
    // It may turn out to be null, and give no element, but its steps must still fit its type.
    if (kindOf(type) === "object") each(source);
    return UNKNOWN;
  }
  if (!isSequence(source)) return tuple([each(source)]);
  const items = source.items.map(each);
  return source.kind === "tuple"
    ? tuple(items)
    : list(typeOf(items[0] ?? each(unknown(source.element))), items);
}
