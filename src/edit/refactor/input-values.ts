// The value that a called module's variable has, written as code for its caller.
import { type Expression, type ExpressionOf, isWithin } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { keyOf, literalValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { printKey } from "../../hcl/print";
import { endsInHeredoc } from "../../hcl/walk";
import type { CtyType } from "../../schema/types";
import { evaluate } from "../../terraform/eval/evaluate";
import { acceptedValue } from "../../terraform/eval/variables";
import type { TypeConstraint } from "../../terraform/language/type-constraint";
import { variableOf } from "../../terraform/language/variables";
import { evaluateIn } from "../../terraform/preview/read";
import type { Block } from "../../terraform/types";
import { hasDynamic, isPrimitive, kindOf, memberType, partTypes, sameType } from "../../terraform/values/cty";
import { Mismatch } from "../../terraform/values/fault";
import { partsOf, typeOf, type Value } from "../../terraform/values/value";
import type { EditContext } from "../operations/types";
import type { Link } from "./boundary";
import type { Setting } from "./environments";
import { acceptsCollection, staticResult } from "./static-types";
import { stop } from "./steps";
import { argumentText, asOperand, stepsAfter, textOf } from "./syntax";

/** A block whose expressions are converted, with the edits that its text needs in any case. */
interface Written {
  readonly context: EditContext;
  readonly block: Block;
  readonly edits: readonly TextEdit[];
  /** Where the text doesn't tell a type, the values in these may. */
  readonly settings: readonly Setting[];
}

function print({ block, edits }: Written, expression: Expression, parts: readonly TextEdit[] = []): string {
  const others = edits.filter((edit) => !parts.some((part) => isWithin(edit, part)));
  return textOf(block, expression, [...others, ...parts]);
}

function hasDefaults({ members, element, items = [] }: TypeConstraint): boolean {
  return (
    [...(members?.values() ?? [])].some((each) => each.fallback ?? hasDefaults(each.constraint)) ||
    [...items, ...(element ? [element] : [])].some(hasDefaults)
  );
}

function leavesAsIs(given: CtyType, constraint: TypeConstraint): boolean {
  return constraint.type === "dynamic" || (sameType(given, constraint.type) && !hasDefaults(constraint));
}

/** Any value of a type. */
function sampleOf(type: CtyType): string {
  if (typeof type === "string") return { string: '""', number: "0", bool: "false", dynamic: "null" }[type];
  if (type[0] === "tuple") return `[${type[1].map(sampleOf).join(", ")}]`;
  if (type[0] === "map") return `tomap({ key = ${sampleOf(type[1])} })`;
  if (type[0] !== "object") return `to${type[0]}([${sampleOf(type[1])}])`;
  const members = Object.entries(type[1]).map(([name, each]) => `${printKey(name)} = ${sampleOf(each)}`);
  return `{ ${members.join(", ")} }`;
}

/** A null or an empty collection has a type too, which only a conditional can give it. */
function typed(code: "null" | "[]" | "{}", type: CtyType): string {
  if (typeof type === "string") return type === "dynamic" ? code : `to${type}(${code})`;
  if (!hasDynamic(type)) return `(true ? ${code} : ${sampleOf(type)})`;
  return code === "null" ? code : `to${type[0]}(${code})`;
}

/** A value that is not written out. */
interface Computed {
  /** As an operand. */
  readonly code: string;
  readonly type: CtyType;
  readonly mayBeNull: boolean;
  /** The types that it has in some environments. */
  readonly seen?: readonly CtyType[];
}

/** Writes `body` for a value unless that is null, which stays null. Longer code is given a name first. */
function unlessNull({ code, mayBeNull }: Computed, body: (code: string) => string): string {
  const guarded = (name: string): string =>
    mayBeNull ? `(${name} == null ? null : ${body(name)})` : body(name);
  return /^[\w.-]+$/.test(code) ? guarded(code) : `[for given in [${code}] : ${guarded("given")}][0]`;
}

class Converter {
  constructor(
    private readonly variable: Block,
    private readonly defaults: Written,
  ) {}

  /** With `loosely`, a tuple may stay for a list and an object for a map. */
  convert(written: Written, value: Expression, constraint: TypeConstraint, loosely = false): string {
    const { type, element, items } = constraint;
    const kind = kindOf(type);
    const given = typeOf(staticResult(written.context, value).value);
    if (value.kind === "null") return typed("null", type);
    if (leavesAsIs(given, constraint)) return print(written, value);
    // Each part is converted in its place, so that the layout and the comments stay.
    const inPlace = (parts: readonly Expression[]): string =>
      print(
        written,
        value,
        parts.map((part, index) =>
          replace(part, this.convert(written, part, element ?? items?.[index] ?? { type: "dynamic" })),
        ),
      );
    if (
      value.kind === "object" &&
      kind === "object" &&
      value.items.every((item) => keyOf(item) !== undefined)
    )
      return this.object(written, value, constraint);
    if (value.kind === "tuple" && items?.length === value.items.length) return inPlace(value.items);
    const parts =
      value.kind === "object" && kind === "map"
        ? value.items.map((item) => item.value)
        : value.kind === "tuple" && (kind === "list" || kind === "set")
          ? value.items
          : undefined;
    if (parts) {
      // The elements of `list(any)` are converted to one type.
      if (loosely && kind !== "set" && !hasDynamic(type)) return inPlace(parts);
      return parts.length === 0 ? typed(kind === "map" ? "{}" : "[]", type) : `to${kind}(${inPlace(parts)})`;
    }
    const code = print(written, value);
    const isAlike = kindOf(given) === (kind === "list" ? "tuple" : kind === "map" && "object");
    if (
      loosely &&
      isAlike &&
      element &&
      !hasDynamic(type) &&
      partTypes(given).every((part) => leavesAsIs(part, element))
    )
      return code;
    return this.computed(constraint, {
      code: kind === "object" || endsInHeredoc(value) ? asOperand(value, code) : code,
      type: given,
      mayBeNull:
        staticResult(written.context, value).value.kind === "unknown" &&
        value.kind !== "for" &&
        value.kind !== "splat",
      seen: written.settings.map(({ instance }) => typeOf(evaluateIn(instance, value))),
    });
  }

  /** The type drops attributes that it doesn't list, and fills in optional ones. */
  private object(written: Written, { items }: ExpressionOf<"object">, { members }: TypeConstraint): string {
    const lines = [...(members ?? [])].map(([name, { constraint, fallback }]) => {
      const given = items.findLast((item) => keyOf(item) === name)?.value;
      const otherwise = fallback && this.convert(this.defaults, fallback, constraint);
      return `${printKey(name)} = ${this.orDefault(written, given, constraint, otherwise)}\n`;
    });
    return `{\n${lines.join("")}}`;
  }

  private computed(constraint: TypeConstraint, value: Computed): string {
    const { type, element } = constraint;
    const { code, type: given, seen } = value;
    const kind = kindOf(type);
    if (leavesAsIs(given, constraint)) return code;
    if (kind === "object") return unlessNull(value, (name) => this.members(name, given, constraint));
    if (kind === "tuple") return this.giveUp();
    const parts = partTypes(given);
    const fits =
      !element ||
      element.type === "dynamic" ||
      (isPrimitive(element.type)
        ? // A whole input of unknown type, such as a splat, is taken to hold what it is seen to.
          (given === "dynamic"
            ? seen?.flatMap(partTypes).filter((part) => part !== "dynamic")
            : parts
          )?.every((part) => part === element.type)
        : given !== "dynamic" && parts.every((part) => leavesAsIs(part, element)));
    if (fits) return `to${kind}(${code})`;
    // Elements must come out of one type, which nulls and empty collections further down would spoil.
    const isShallow = (part: CtyType): boolean =>
      kindOf(part) !== "object" && partTypes(part).every(isPrimitive);
    if (hasDynamic(element.type) || !partTypes(element.type).every(isShallow)) return this.giveUp();
    const [first = "dynamic"] = parts;
    const partType = parts.every((part) => sameType(part, first)) ? first : "dynamic";
    const each = this.computed(element, {
      code: "item",
      type: partType,
      mayBeNull: kindOf(element.type) !== "object",
    });
    return unlessNull(value, (name) =>
      kind === "map"
        ? `tomap({ for key, item in ${name} : key => ${each} })`
        : `to${kind}([for item in ${name} : ${each}])`,
    );
  }

  private members(object: string, given: CtyType, { members }: TypeConstraint): string {
    const lines = [...(members ?? [])].map(([name, { constraint, optional, fallback }]) => {
      const isListed = typeof given !== "string" && given[0] === "object";
      const type = isListed
        ? memberType(given, name)
        : kindOf(given) === "map"
          ? partTypes(given)[0]
          : "dynamic";
      const otherwise = fallback && this.convert(this.defaults, fallback, constraint);
      if (type === undefined) return `${printKey(name)} = ${otherwise ?? typed("null", constraint.type)}\n`;
      const code = optional && !isListed ? `try(${object}.${name}, null)` : `${object}.${name}`;
      const converted = this.computed(constraint, { code, type, mayBeNull: true });
      return `${printKey(name)} = ${otherwise === undefined ? converted : `${code} != null ? ${converted} : ${otherwise}`}\n`;
    });
    return `{\n${lines.join("")}}`;
  }

  /** `otherwise` takes the place of a value that is left out or null. */
  orDefault(
    written: Written,
    given: Expression | undefined,
    constraint: TypeConstraint,
    otherwise?: string,
    loosely = false,
  ): string {
    if (!given || given.kind === "null") return otherwise ?? typed("null", constraint.type);
    const code = this.convert(written, given, constraint, loosely);
    const { kind } = staticResult(written.context, given).value;
    if (otherwise === undefined || (kind !== "unknown" && kind !== "null") || given.kind === "template")
      return code;
    const operand = asOperand(given, print(written, given));
    // A conditional would convert a value of any type to that of the default.
    return hasDynamic(constraint.type)
      ? `[${otherwise}, ${code}][${operand} == null ? 0 : 1]`
      : `${operand} != null ? ${code} : ${otherwise}`;
  }

  private giveUp(): never {
    return stop(
      `The type of ${this.variable.address} reshapes the value that the call gives it, in a way that can't be written out. Give it a literal value first.`,
    );
  }
}

/** Whether no reader of a variable can tell a list from a tuple, or a map from an object. */
function isReadLoosely(child: EditContext, variable: Block): boolean {
  return child.module.blocks.every((holder) =>
    holder.references.every(
      (each) =>
        each.address !== variable.address ||
        holder === variable ||
        ["index", "member"].includes(stepsAfter(each)[0]?.kind ?? "") ||
        acceptsCollection(child, holder, each),
    ),
  );
}

function hasTypedGap(value: Value): boolean {
  if (value.kind === "null") return value.type !== "dynamic";
  return ("element" in value && partsOf(value).length === 0) || partsOf(value).some(hasTypedGap);
}

/**
 * Whether a variable is best kept as one, with its value as the default. `terraform validate` sees a local's value, even in
 * a block whose `count` is 0, and rejects many a default there. And only a variable types a null or an empty list simply.
 */
export function staysVariable({ call, child }: Link, block: Block): boolean {
  const given = attributeOf(call.body, block.name)?.value;
  if (block.json || child.module.overrides.has(block.address)) return false;
  if (!given) return attributeOf(block.body, "default") !== undefined;
  if (literalValue(given) === undefined) return false;
  const value = acceptedValue(variableOf(child.module, block), evaluate(given).value);
  const isEmpty = "items" in given && given.items.length === 0;
  return (
    given.kind === "null" ||
    (!(value instanceof Mismatch) &&
      hasTypedGap(value) &&
      !(isEmpty && "element" in value && isReadLoosely(child, block)))
  );
}

/** `edits` make the call's text read as it must afterwards. */
export function inputCode(
  { parent, call, child }: Link,
  block: Block,
  edits: readonly TextEdit[],
  settings: readonly Setting[],
): string {
  if (child.module.overrides.has(block.address))
    stop(`An override file changes ${block.address}. Merge the two first.`);
  const { constraint, schema, nullable } = variableOf(child.module, block);
  const [given, fallback] = [
    attributeOf(call.body, block.name)?.value,
    attributeOf(block.body, "default")?.value,
  ];
  if (!given && !fallback) stop(`${call.address} gives no value for ${block.address}.`);
  const written: Written = { context: parent, block: call, edits, settings };
  const defaults: Written = { context: child, block, edits: [], settings: [] };
  const converter = new Converter(block, defaults);
  const source = variableGiven(parent, call, block.name);
  const passed = source && variableOf(parent.module, source);
  const loosely = isReadLoosely(child, block);
  const needsDefault = !given || (!nullable && passed?.nullable !== false);
  const otherwise =
    fallback && needsDefault ? converter.convert(defaults, fallback, constraint, loosely) : undefined;
  // A variable of the caller that is declared alike has had the same defaults filled in already.
  const code =
    given && !needsDefault && source && typeTextOf(source) === typeTextOf(block)
      ? print(written, given)
      : converter.orDefault(written, given, constraint, otherwise, loosely);
  if (!schema.sensitive || passed?.schema.sensitive) return code;
  return `sensitive(${code}${given && endsInHeredoc(given) ? "\n" : ""})`;
}

function variableGiven({ module }: EditContext, call: Block, name: string): Block | undefined {
  const source = module.byAddress.get(argumentText(call, name) ?? "");
  return source?.kind === "variable" ? source : undefined;
}

function typeTextOf(block: Block): string | undefined {
  return argumentText(block, "type")?.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
}
