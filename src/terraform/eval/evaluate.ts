import type { Expression, ExpressionOf } from "../../hcl/ast";
import { traversalOf } from "../../hcl/walk";
import { memoize } from "../cache";
import { TYPED_PREFIXES } from "../references";
import { MAX_DEPTH, Run, STEPS_PER_FAULT } from "../values/budget";
import { attempt, Fault, giveUp, Undecided } from "../values/fault";
import { parseDecimal } from "../values/float";
import { hasSensitive } from "../values/marks";
import { bool, NULL, number, tuple, UNKNOWN, type Value } from "../values/value";
import { elementOf, memberOf } from "./access";
import { evaluateCall } from "./call";
import { evaluateConditional } from "./conditional";
import { asOperand, identified, identifiedReference } from "./fingerprints";
import { isInvariant } from "./invariants";
import { evaluateFor, evaluateObject, evaluateSplat, SPLAT_ITEM } from "./iteration";
import { evaluateBinary, evaluateUnary } from "./operators";
import {
  type Binding,
  boundValue,
  type PreviewOptions,
  type Resolver,
  type Result,
  type Scope,
  type Selection,
} from "./scope";
import { evaluateTemplate } from "./template";

/** With a fault, the value is unknown. */
export interface Evaluation extends Result {
  readonly fault?: Fault;
}

export function resultOf(value: Value, sensitive = false): Result {
  return { value, sensitive, cost: 0 };
}

export const UNKNOWN_RESULT = resultOf(UNKNOWN);

/** Never throws: what is past the budget, or has no value yet, is unknown. */
export function evaluate(
  expression: Expression,
  resolve: Resolver = () => UNKNOWN_RESULT,
  bindings?: Binding,
  preview?: PreviewOptions,
  run = new Run(),
): Evaluation {
  const scope = { resolve, bindings, run, preview, operands: undefined, evaluate: evaluateTarget };
  try {
    const value = evaluateIn(expression, scope);
    return { value, sensitive: run.sensitive, cost: value.kind === "unknown" ? 0 : run.cost };
  } catch (error) {
    if (!(error instanceof Undecided || error instanceof Fault)) throw error;
    const result = resultOf(run.exhausted ? UNKNOWN : identified(expression, UNKNOWN, scope), run.sensitive);
    return error instanceof Fault ? { ...result, fault: error } : result;
  }
}

function evaluateIn(expression: Expression, scope: Scope): Value {
  const { run } = scope;
  run.spend(1);
  try {
    if (++run.depth > 2 * MAX_DEPTH) giveUp();
    const invariants = scope.preview?.invariants;
    if (!invariants || !isInvariant(expression, scope))
      return identified(expression, dispatch(expression, scope), scope);
    const value = asOperand(
      expression,
      invariants.get(expression) ?? identified(expression, dispatch(expression, scope), scope),
      scope,
    );
    invariants.set(expression, value);
    run.sensitive ||= hasSensitive(value);
    return value;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    run.spend(STEPS_PER_FAULT);
    throw error.span ? error : new Fault(error.code, error.detail, expression);
  } finally {
    run.depth--;
  }
}

const numberOf = memoize(({ text }: ExpressionOf<"number">) => number(parseDecimal(text) ?? giveUp()));

function dispatch(expression: Expression, scope: Scope): Value {
  switch (expression.kind) {
    case "null":
      return NULL;
    case "bool":
      return bool(expression.value);
    case "number":
      return numberOf(expression);
    case "template":
      return evaluateTemplate(expression.parts, scope);
    case "variable":
      return boundValue(scope.bindings, expression.name) ?? UNKNOWN;
    case "splat-item":
      return boundValue(scope.bindings, SPLAT_ITEM) ?? UNKNOWN;
    case "member":
      return evaluateMember(expression, scope);
    case "index":
      return elementOf(evaluateIn(expression.target, scope), evaluateIn(expression.key, scope));
    case "splat":
      return evaluateSplat(
        expression,
        evaluateTarget(expression.target, scope, selectionOf(expression)),
        scope,
      );
    case "call":
      return evaluateCall(expression, scope);
    case "tuple":
      return tuple(expression.items.map((item) => evaluateIn(item, scope)));
    case "object":
      return evaluateObject(expression, scope);
    case "for":
      return evaluateFor(expression, scope);
    case "conditional":
      return evaluateConditional(expression, scope);
    case "binary":
      return evaluateBinary(expression, scope);
    case "unary":
      return evaluateUnary(expression, scope);
    case "parens":
      return evaluateIn(expression.inner, scope);
  }
}

function evaluateMember(member: ExpressionOf<"member">, scope: Scope): Value {
  const address = addressOf(member, scope.bindings);
  if (address !== undefined) return read(address, undefined, scope);
  const { target, name: attribute } = member;
  if (target.kind !== "index")
    return memberOf(evaluateTarget(target, scope, { attribute, indexed: false }), attribute);
  const instances = evaluateTarget(target.target, scope, { attribute, indexed: true });
  const key = evaluateIn(target.key, scope);
  const instance = attempt(() => elementOf(instances, key));
  if (instance instanceof Fault) throw new Fault(instance.code, instance.detail, instance.span ?? target);
  return memberOf(identified(target, instance, scope), attribute);
}

/** The value of an expression of which, given a selection, only one attribute will be read. */
function evaluateTarget(target: Expression, scope: Scope, selection?: Selection): Value {
  const address = selection && target.kind === "member" ? addressOf(target, scope.bindings) : undefined;
  return address === undefined
    ? evaluateIn(target, scope)
    : asOperand(target, read(address, selection, scope), scope);
}

function selectionOf({ each }: ExpressionOf<"splat">): Selection | undefined {
  const [first] = traversalOf(each).steps;
  return first?.kind === "member" ? { attribute: first.name, indexed: true } : undefined;
}

function read(address: string, selection: Selection | undefined, scope: Scope): Value {
  const { value, sensitive, cost } = scope.resolve(address, selection);
  scope.run.sensitive ||= sensitive;
  scope.run.inherit(cost);
  return identifiedReference(address, value, scope);
}

/** The address that this expression is, and nothing more: `var.a`, `data.aws_ami.b`. */
function addressOf(
  { target, name }: ExpressionOf<"member">,
  bindings: Binding | undefined,
): string | undefined {
  const root = target.kind === "member" ? target.target : target;
  if (root.kind !== "variable" || boundValue(bindings, root.name)) return undefined;
  if (TYPED_PREFIXES.has(root.name) !== (target.kind === "member")) return undefined;
  if (target.kind !== "member") return `${root.name}.${name}`;
  return root.name === "resource" ? `${target.name}.${name}` : `${root.name}.${target.name}.${name}`;
}
