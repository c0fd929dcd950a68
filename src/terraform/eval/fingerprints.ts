/** Gives the unknown result of an expression a fingerprint: the operation, and the fingerprints of its operands. */
import type { Expression, TemplatePart } from "../../hcl/ast";
import { childrenOf } from "../../hcl/walk";
import { functionName } from "../language/traversals";
import { attempt, Fault, withinBudget } from "../values/fault";
import { fingerprintOf, hasFingerprint, withFingerprints } from "../values/fingerprint";
import { deepMarks, MAYBE_PENDING, maybePending, PENDING, pendingIn, withMarks } from "../values/marks";
import { isKnown, UNKNOWN, type Value } from "../values/value";
import { SPLAT_ITEM } from "./iteration";
import { bind, type Scope } from "./scope";

/** Terraform's plan has a new unknown value for these every time. */
const IMPURE = new Set(["bcrypt", "plantimestamp", "timestamp", "uuid"]);

/** In a plan these give up on their whole first argument if any part of it is unknown. The preview doesn't. */
const ALL_OR_NOTHING = new Set(["can", "lookup", "try"]);

/** These may ignore an operand, depending on another. */
const CHOOSING = new Set(["coalesce", "coalescelist", "element", "lookup", "try"]);

/** In a plan these may have their answer from the known part of a list or a text. */
const SEARCHING = new Set(["alltrue", "anytrue", "contains", "index", "startswith"]);

/** Without the operands that have been evaluated already, each level of an expression would double the work. */
function valueOf(expression: Expression, scope: Scope): Value | undefined {
  const seen = scope.operands;
  // `a.b[0].c` reads one attribute of `a.b`. Evaluating `a.b[0]` by itself would read them all.
  if (seen?.has(expression) || (expression.kind === "index" && seen?.has(expression.target)))
    return seen.get(expression);
  const value = withinBudget(() => attempt(() => scope.evaluate(expression, scope)));
  return value instanceof Fault ? undefined : value;
}

function operand(expression: Expression | undefined, scope: Scope): string {
  const value = expression && valueOf(expression, scope);
  return (value && fingerprintOf(value)) ?? (expression ? describe(expression, scope) : "");
}

/** Binds a loop's names to values that stand for any element, whatever those names are. */
function forAnyElement(scope: Scope, keyName: string | undefined, valueName: string): Scope {
  let depth = 0;
  for (let binding = scope.bindings; binding; binding = binding.outer) depth++;
  const any = (role: string): Value => withFingerprints(UNKNOWN, () => `${role}@${depth}`);
  return bind(bind(scope, keyName, any("key")), valueName, any("value"));
}

function describePart(part: TemplatePart, scope: Scope): string {
  const all = (parts: readonly TemplatePart[], inner = scope): string =>
    parts.map((each) => describePart(each, inner)).join();
  switch (part.kind) {
    case "text":
      return JSON.stringify(part.value);
    case "interpolation":
      return operand(part.expression, scope);
    case "if":
      return `if(${operand(part.condition, scope)};${all(part.whenTrue)};${all(part.whenFalse)})`;
    case "for": {
      const inner = forAnyElement(scope, part.keyName, part.valueName);
      return `for(${operand(part.collection, scope)};${all(part.body, inner)})`;
    }
  }
}

function describe(expression: Expression, scope: Scope): string {
  const operands = (): string =>
    childrenOf(expression)
      .map((child) => operand(child, scope))
      .join();
  switch (expression.kind) {
    case "variable":
      return expression.name;
    case "number":
      return expression.text;
    case "bool":
      return String(expression.value);
    case "member":
      return `${operands()}.${expression.name}`;
    case "binary":
    case "unary":
      return `${expression.operator}(${operands()})`;
    case "template":
      return `template(${expression.parts.map((part) => describePart(part, scope)).join()})`;
    case "call": {
      const name = functionName(expression);
      const file = { ...expression, name: "file", args: expression.args.slice(0, 1) };
      const content = name === "templatefile" ? operand(file, scope) : "";
      return `${name}(${operands()}${expression.expand ? "..." : ""})${content}`;
    }
    case "splat": {
      const inner = forAnyElement(scope, undefined, SPLAT_ITEM);
      return `splat(${operand(expression.target, scope)},${operand(expression.each, inner)})`;
    }
    case "for": {
      const { keyName, valueName, collection, key, value, condition, group } = expression;
      const inner = forAnyElement(scope, keyName, valueName);
      const body = [key, value, condition].map((part) => operand(part, inner));
      return `for(${operand(collection, scope)},${body.join()},${group})`;
    }
    default:
      return `${expression.kind}(${operands()})`;
  }
}

/** Whether a value that a real plan knows, and we don't, decides if the result rests on a pending operand. */
function mayIgnorePending(expression: Expression, name: string, scope: Scope): boolean {
  const isNullTest =
    expression.kind === "binary" && childrenOf(expression).some(({ kind }) => kind === "null");
  if (SEARCHING.has(name) || isNullTest) return true;
  const chooses =
    CHOOSING.has(name) ||
    ["conditional", "index", "for"].includes(expression.kind) ||
    (expression.kind === "binary" && ["&&", "||"].includes(expression.operator));
  const children = expression.kind === "conditional" ? [expression.condition] : childrenOf(expression);
  return (
    chooses &&
    children.some((child) => {
      const value = scope.operands?.get(child);
      return value?.kind === "unknown" && value.marks?.pending !== "sure";
    })
  );
}

function withPendingMarks(expression: Expression, value: Value, scope: Scope): Value {
  const name = expression.kind === "call" ? functionName(expression) : "";
  if (IMPURE.has(name)) return scope.preview?.applied ? value : withMarks(value, PENDING);
  if (value.kind === "unknown" && value.marks?.pending === "sure" && !hasFingerprint(value))
    return mayIgnorePending(expression, name, scope) ? maybePending(value) : value;
  const [first] = ALL_OR_NOTHING.has(name) ? childrenOf(expression) : [];
  const given = first && scope.operands?.get(first);
  return given && pendingIn(given) ? withMarks(value, MAYBE_PENDING) : value;
}

/** The value of an expression, with a fingerprint on each unknown part. */
export function identified(expression: Expression, value: Value, scope: Scope): Value {
  if (!scope.preview?.fingerprints || (expression.kind !== "call" && isKnown(value))) return value;
  const marked = withPendingMarks(expression, value, scope);
  if (isKnown(marked)) return marked;
  return asOperand(
    expression,
    withFingerprints(marked, () => describe(expression, scope)),
    scope,
  );
}

/** Notes the value that an expression had as an operand. */
export function asOperand(expression: Expression, value: Value, scope: Scope): Value {
  if (scope.preview?.fingerprints) (scope.operands ??= new Map()).set(expression, value);
  return value;
}

/** A reference's value. What is unknown for no recorded reason, such as a variable without a value, goes by its name. */
export function identifiedReference(address: string, value: Value, scope: Scope): Value {
  if (!scope.preview?.fingerprints || hasFingerprint(value)) return value;
  return withFingerprints(value, () => {
    const { origins = [], missing = [] } = deepMarks(value) ?? {};
    return [address, ...[...origins, ...missing].map(({ name }) => name)].join("<");
  });
}

/** The text that a template's `if` or `for` gives while the value that decides it is unknown. */
export function undecidedText(part: TemplatePart, deciding: Value, scope: Scope): Value {
  if (!scope.preview?.fingerprints) return deciding;
  return withFingerprints(withMarks(UNKNOWN, deciding.marks), () => describePart(part, scope));
}
