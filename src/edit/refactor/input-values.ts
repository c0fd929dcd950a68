// The value that a called module's variable has, written as code for its caller.
import type { Expression } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { printKey } from "../../hcl/print";
import type { CtyType } from "../../schema/types";
import type { TypeConstraint } from "../../terraform/language/type-constraint";
import { variableOf } from "../../terraform/language/variables";
import type { Block } from "../../terraform/types";
import { isPrimitive, partTypes, sameType } from "../../terraform/values/cty";
import { typeOf } from "../../terraform/values/value";
import type { EditContext } from "../operations/types";
import type { Link } from "./boundary";
import { acceptsCollection, staticResult } from "./static-types";
import { stop } from "./steps";
import { argumentText, asOperand, stepsAfter, textOf } from "./syntax";

/** An expression, with the means to print its parts and to tell their types. */
interface Written {
  readonly context: EditContext;
  readonly print: (expression: Expression) => string;
}

function hasDefaults({ members, element }: TypeConstraint): boolean {
  const inner = [...(members?.values() ?? [])];
  return (
    inner.some((each) => each.fallback ?? hasDefaults(each.constraint)) ||
    (element !== undefined && hasDefaults(element))
  );
}

const CONVERSIONS = {
  string: "tostring",
  number: "tonumber",
  bool: "tobool",
  list: "tolist",
  set: "toset",
  map: "tomap",
};

class Converter {
  constructor(
    private readonly variable: Block,
    private readonly defaults: Written,
  ) {}

  /** With `loosely`, a tuple may stay for a list and an object for a map. */
  convert(written: Written, value: Expression, constraint: TypeConstraint, loosely = false): string {
    const code = written.print(value);
    const { type } = constraint;
    const given = typeOf(staticResult(written.context, value).value);
    if (type === "dynamic" || value.kind === "null" || (sameType(given, type) && !hasDefaults(constraint)))
      return code;
    if (typeof type === "string") return `${CONVERSIONS[type]}(${code})`;
    if (type[0] === "object") return this.object(written, value, constraint);
    if (type[0] === "tuple") return this.giveUp();
    const elements = this.elements(written, value, given, constraint.element ?? { type: type[1] });
    const isAlike = given !== "dynamic" && given[0] === (type[0] === "list" ? "tuple" : "object");
    return loosely && type[0] !== "set" && isAlike ? elements : `${CONVERSIONS[type[0]]}(${elements})`;
  }

  private elements(written: Written, value: Expression, given: CtyType, element: TypeConstraint): string {
    const code = written.print(value);
    const fit = partTypes(given).every((part) => part === "dynamic" || sameType(part, element.type));
    if (element.type === "dynamic" || (fit && isPrimitive(element.type))) return code;
    if (fit && given !== "dynamic" && !partTypes(given).includes("dynamic") && !hasDefaults(element))
      return code;
    const convert = (part: Expression): string => this.convert(written, part, element);
    if (value.kind === "tuple") return `[\n${value.items.map((item) => `${convert(item)},\n`).join("")}]`;
    if (value.kind !== "object") return this.giveUp();
    const lines = value.items.map((item) => `${written.print(item.key)} = ${convert(item.value)}\n`);
    return `{\n${lines.join("")}}`;
  }

  /** The type drops attributes that it doesn't list, and fills in optional ones. */
  private object(written: Written, value: Expression, { members }: TypeConstraint): string {
    if (value.kind !== "object" || !members || value.items.some((item) => keyOf(item) === undefined))
      return this.giveUp();
    const lines = [...members].map(([name, { constraint, fallback }]) => {
      const given = value.items.findLast((item) => keyOf(item) === name)?.value;
      const otherwise = fallback && this.convert(this.defaults, fallback, constraint);
      return `${printKey(name)} = ${this.orDefault(written, given, constraint, otherwise)}\n`;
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
    if (!given || given.kind === "null") return otherwise ?? "null";
    const code = this.convert(written, given, constraint, loosely);
    const { kind } = staticResult(written.context, given).value;
    if (otherwise === undefined || (kind !== "unknown" && kind !== "null") || given.kind === "template")
      return code;
    return `${asOperand(given, written.print(given))} != null ? ${code} : ${otherwise}`;
  }

  private giveUp(): never {
    return stop(
      `The type of ${this.variable.address} reshapes the value that the call gives it, in a way that can't be written out. Give it a literal value first.`,
    );
  }
}

/** `print` gives the text of a part of the call, as it must read afterwards. */
export function inputCode({ parent, call, child }: Link, block: Block, print: Written["print"]): string {
  if (child.module.overrides.has(block.address))
    stop(`An override file changes ${block.address}. Merge the two first.`);
  const { constraint, schema, nullable } = variableOf(child.module, block);
  const [given, fallback] = [
    attributeOf(call.body, block.name)?.value,
    attributeOf(block.body, "default")?.value,
  ];
  if (!given && !fallback) stop(`${call.address} gives no value for ${block.address}.`);
  const defaults: Written = { context: child, print: (expression) => textOf(block, expression) };
  const converter = new Converter(block, defaults);
  const loosely = child.module.blocks.every((holder) =>
    holder.references.every(
      (each) =>
        each.address !== block.address ||
        holder === block ||
        ["index", "member"].includes(stepsAfter(each)[0]?.kind ?? "") ||
        acceptsCollection(child, holder, each),
    ),
  );
  const otherwise =
    fallback && (!given || !nullable)
      ? converter.convert(defaults, fallback, constraint, loosely)
      : undefined;
  const code =
    given && nullable && hasSameType(parent, call, block)
      ? print(given)
      : converter.orDefault({ context: parent, print }, given, constraint, otherwise, loosely);
  const isMarked = given !== undefined && isSensitiveAsWhole(parent, call, block.name);
  return schema.sensitive && !isMarked ? `sensitive(${code})` : code;
}

function variableGiven({ module }: EditContext, call: Block, name: string): Block | undefined {
  const source = module.byAddress.get(argumentText(call, name) ?? "");
  return source?.kind === "variable" ? source : undefined;
}

/** A variable of the caller that is declared alike has had the same defaults filled in already. */
function hasSameType(parent: EditContext, call: Block, variable: Block): boolean {
  const typeOfBlock = (block: Block | undefined): string | undefined =>
    block && argumentText(block, "type")?.replace(/\s+/g, "");
  return typeOfBlock(variableGiven(parent, call, variable.name)) === typeOfBlock(variable);
}

function isSensitiveAsWhole(parent: EditContext, call: Block, name: string): boolean {
  const source = variableGiven(parent, call, name);
  return source !== undefined && variableOf(parent.module, source).schema.sensitive === true;
}
