import type { Expression } from "../../hcl/ast";
import { keyOf, stringValue } from "../../hcl/literal";
import { traversalOf } from "../../hcl/walk";
import type { CtyType } from "../../schema/types";
import type { Field } from "./types";

/** The controls that are one box. */
export type ScalarControl = "text" | "number" | "bool" | "code";

export type Control = ScalarControl | "list" | "map" | "object";

export function isScalar(control: Control | undefined): control is ScalarControl {
  return control === "text" || control === "number" || control === "bool" || control === "code";
}

/** A longer list or map is quicker to read, and to draw, as code. */
const MAX_ROWS = 100;

/** Terraform's own arguments that are almost never a literal. */
const EXPRESSION_NAMES = new Set(["for_each", "condition"]);

const LIST_SYNTAXES = new Set(["dependencies", "triggers", "attribute-paths"]);

type Shape = "string" | "number" | "bool" | "list" | "map" | "object" | "dynamic";

function shapeOfType(type: CtyType): Shape {
  if (typeof type === "string") return type;
  return type[0] === "set" || type[0] === "tuple" ? "list" : type[0];
}

function shapeOfValue(value: Expression | undefined): Shape {
  if (value === undefined || value.kind === "template") return "string";
  if (value.kind === "number" || value.kind === "bool") return value.kind;
  if (value.kind === "tuple") return "list";
  return value.kind === "object" ? "map" : "dynamic";
}

/** Where any type will do, the value that is there decides. */
function shapeOf({ schema, value }: Field): Shape {
  const shape = shapeOfType(schema.type);
  return shape === "dynamic" ? shapeOfValue(value) : shape;
}

/** A text box would turn a carriage return into a line feed. */
function isText(value: Expression): boolean {
  return stringValue(value)?.includes("\r") === false;
}

function isNumber(value: Expression): boolean {
  return (value.kind === "unary" && value.operator === "-" ? value.operand : value).kind === "number";
}

function isShortList(value: Expression): boolean {
  return value.kind === "tuple" && value.items.length <= MAX_ROWS;
}

/** A path can only name an entry whose key is plain text and is there once. */
function hasPlainKeys(value: Expression): boolean {
  if (value.kind !== "object" || value.items.length > MAX_ROWS) return false;
  const keys = new Set(value.items.map(keyOf));
  return !keys.has(undefined) && keys.size === value.items.length;
}

const CONTROLS: Readonly<Record<Shape, readonly [Control, (value: Expression) => boolean]>> = {
  string: ["text", isText],
  number: ["number", isNumber],
  bool: ["bool", (value) => value.kind === "bool"],
  list: ["list", isShortList],
  map: ["map", hasPlainKeys],
  object: ["object", hasPlainKeys],
  dynamic: ["code", () => true],
};

/** Whether a value can be entered as anything but code. */
export function takesLiteral({ schema, collection }: Field): boolean {
  const { syntax } = schema;
  if (syntax === undefined || syntax === "constant") return true;
  return LIST_SYNTAXES.has(syntax) && !collection;
}

function startsAsCode({ name, schema, collection }: Field): boolean {
  if (collection) return false;
  return EXPRESSION_NAMES.has(name)
    ? schema.type !== "string"
    : name === "value" && schema.type === "dynamic";
}

/** The control that the field's type asks for, whatever it holds now. */
export function literalControlOf(field: Field): Control {
  return takesLiteral(field) ? CONTROLS[shapeOf({ ...field, value: undefined })][0] : "code";
}

/** Code shows anything, so it is the fallback for a value that its type's control can't show. */
export function controlOf(field: Field): Control {
  const { value } = field;
  if (!takesLiteral(field) || (value === undefined && startsAsCode(field))) return "code";
  const [control, canShow] = CONTROLS[shapeOf(field)];
  return value === undefined || canShow(value) ? control : "code";
}

export function isReference({ value }: Field): boolean {
  if (!value) return false;
  const { root, steps } = traversalOf(value);
  return root.kind === "variable" && steps.length > 0;
}

const LONG_TEXT_NAME =
  /(^|_)(user_data|custom_data|script|policy|content|body|pem|document|definitions?|template|query|json|yaml|cert)($|_json$|_ca$|_pub$|_priv$)/;

/** Whether the text has several lines, or is likely to get them. */
export function isMultiline({ name, schema, value }: Field): boolean {
  if (stringValue(value)?.includes("\n")) return true;
  if (schema.rules?.some((rule) => rule.kind === "one-of")) return false;
  return (
    LONG_TEXT_NAME.test(name) || !!schema.rules?.some((rule) => "format" in rule && rule.format === "json")
  );
}

const EMPTY_VALUES: Readonly<Record<Shape, readonly string[]>> = {
  string: ['""'],
  number: [],
  bool: [],
  list: ["[]"],
  map: ["{}"],
  object: ["{}"],
  dynamic: ['""', "[]", "{}"],
};

/** A cleared field is absent, so these can only be set on purpose. */
export function emptyValuesOf(field: Field): string[] {
  const { syntax, type } = field.schema;
  if (!takesLiteral(field)) return [];
  return [...EMPTY_VALUES[shapeOfType(type)], ...(syntax && syntax !== "constant" ? [] : ["null"])];
}
