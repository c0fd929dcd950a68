import type { Expression } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { type TraversalStep, traversalOf } from "../../hcl/walk";
import type { Shape, Struct } from "./shapes";
import type { DeclaredConstruct, ExpressionContext } from "./stack";
import { array, construct, invoke, library, member, number, string, type TsNode } from "./syntax";
import { type CdktfTokenType, type TypedNode, tokenTypeOf } from "./tokens";

type Accessors = Readonly<Partial<Record<CdktfTokenType, string>>>;

const VARIABLE: Accessors = {
  string: "stringValue",
  number: "numberValue",
  resolvable: "booleanValue",
  "string[]": "listValue",
};

const LOCAL: Accessors = {
  string: "asString",
  number: "asNumber",
  resolvable: "asBoolean",
  "string[]": "asList",
  "string map": "asStringMap",
};

const MODULE: Accessors = {
  string: "getString",
  number: "getNumber",
  resolvable: "getBoolean",
  "string[]": "getList",
};

const RESOURCE: Accessors = {
  string: "getStringAttribute",
  number: "getNumberAttribute",
  "string[]": "getListAttribute",
  "string map": "getStringMapAttribute",
};

export interface ResolvedReference {
  readonly address: string;
  readonly declared: DeclaredConstruct;
  /** What follows the address. */
  readonly steps: readonly TraversalStep[];
}

/** The construct that a traversal starts from. */
export function resolveReference(
  expression: Expression,
  context: ExpressionContext,
): ResolvedReference | undefined {
  const { root, steps } = traversalOf(expression);
  if (root.kind !== "variable" || context.scope.has(root.name)) return undefined;
  const length = root.name === "data" ? 2 : 1;
  const names = steps.slice(0, length).map((step) => (step.kind === "member" ? step.name : ""));
  const address = [root.name, ...names].join(".");
  const declared = context.stack.declared.get(address);
  return declared && declared.kind !== "provider"
    ? { address, declared, steps: steps.slice(length) }
    : undefined;
}

/** A reference through its construct, as near to the `wanted` shape as an accessor gets. */
export function typedReference(
  expression: Expression,
  wanted: Shape,
  context: ExpressionContext,
): TypedNode | undefined {
  const found = resolveReference(expression, context);
  if (!found) return undefined;
  const { declared, steps } = found;
  const self = construct(found.address);
  const type = tokenTypeOf(wanted) ?? "any";
  // The accessors that give an `IResolvable` are named for booleans.
  const pick = (accessors: Accessors): string | undefined =>
    steps.length > (declared.kind === "module" ? 1 : 0) ||
    (type === "resolvable" && wanted.kind !== "boolean")
      ? undefined
      : accessors[type];

  if (declared.kind === "module" || declared.kind === "resource") {
    const [first, ...rest] = steps;
    if (!first) return { code: member(self, "fqn"), type: "string" };
    if (declared.repeated || first.kind !== "member") return undefined;
    if (declared.kind === "resource")
      return (
        (declared.shape && getter(self, declared.shape, steps, wanted)) ??
        namedAttribute(self, first.name, rest, type)
      );
    const accessor = pick(MODULE);
    const output = invoke(self, accessor ?? "get", string(first.name));
    return accessor ? { code: output, type } : lookUp({ code: output, type: "any" }, rest);
  }
  const accessor = pick(declared.kind === "variable" ? VARIABLE : LOCAL);
  if (accessor) return { code: member(self, accessor), type };
  return lookUp(
    { code: member(self, declared.kind === "variable" ? "value" : "expression"), type: "any" },
    steps,
  );
}

function namedAttribute(
  self: TsNode,
  name: string,
  rest: readonly TraversalStep[],
  type: CdktfTokenType,
): TypedNode | undefined {
  const accessor = rest.length === 0 ? RESOURCE[type] : undefined;
  const code = invoke(self, accessor ?? "interpolationForAttribute", string(name));
  return lookUp({ code, type: accessor ? type : "resolvable" }, rest);
}

/** Goes on into a value of which TypeScript knows nothing. */
function lookUp(start: TypedNode, steps: readonly TraversalStep[]): TypedNode | undefined {
  if (steps.length === 0) return start;
  const keys = steps.map((step) =>
    step.kind === "member" ? step.name : step.kind === "index" ? stringValue(step.key) : undefined,
  );
  if (!keys.every((key): key is string => key !== undefined && /^[A-Za-z_][\w-]*$/.test(key)))
    return undefined;
  return { code: invoke(library("Fn"), "lookupNested", start.code, array(keys.map(string))), type: "any" };
}

function positionOf(step: TraversalStep | undefined): number | undefined {
  return step?.kind === "index" && step.key.kind === "number" && Number.isSafeInteger(step.key.value)
    ? step.key.value
    : undefined;
}

/** Follows generated getters, such as `vm.networkInterface.get(0).networkIp`. */
function getter(
  self: TsNode,
  struct: Struct,
  steps: readonly TraversalStep[],
  wanted: Shape,
  indexed = false,
): TypedNode | undefined {
  const [step, ...rest] = steps;
  const found = step?.kind === "member" ? struct.members().get(step.name) : undefined;
  if (!found) return undefined;
  const { shape } = found;
  const code = member(self, found.property);
  const position = positionOf(rest[0]);
  if (shape.kind === "struct") {
    if (!shape.listed) return getter(code, shape, rest, wanted, indexed);
    return position === 0 ? getter(code, shape, rest.slice(1), wanted, indexed) : undefined;
  }
  if (shape.kind === "list" && shape.of.kind === "struct" && position !== undefined && !indexed)
    return getter(invoke(code, "get", number(position)), shape.of, rest.slice(1), wanted, true);
  const type = rest.length === 0 ? tokenTypeOf(shape) : undefined;
  if (type === undefined || type === "any" || (type === "resolvable" && shape.kind !== "boolean"))
    return undefined;
  // A set's getter makes it a list, which only an argument that converts it anyway can ignore.
  if (shape.kind === "set" && wanted.kind !== "set") return undefined;
  return { code, type: shape.kind === "map" && found.use === "read-only" ? "resolvable" : type };
}
