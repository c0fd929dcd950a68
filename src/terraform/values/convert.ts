import type { Path } from "../../hcl/ast";
import type { CtyType } from "../../schema/types";
import { convertible, describeType, hasDynamic, type ObjectType, sameType } from "./cty";
import { giveUp, Mismatch, Undecided } from "./fault";
import { formatFloat, parseDecimal } from "./float";
import { sameAs } from "./marks";
import { unify } from "./unify";
import {
  bool,
  isMapping,
  isSequence,
  list,
  type Mapping,
  map,
  nullOf,
  number,
  object,
  type Sequence,
  set,
  string,
  tuple,
  typeOf,
  unknown,
  type Value,
} from "./value";

/** Converts as Terraform does, or throws a `Mismatch`. */
export function convert(value: Value, type: CtyType, path: Path = []): Value {
  if (type === "dynamic" || value.kind === type) return value;
  return sameAs(convertUnmarked(value, type, path), value);
}

function convertUnmarked(value: Value, type: Exclude<CtyType, "dynamic">, path: Path): Value {
  if (value.kind === "unknown" || value.kind === "null") {
    if (value.type === type) return value;
    if (!convertible(value.type, type)) throw mismatch(value, type, path);
    const result = hasDynamic(type) && value.type[0] === type[0] ? refined(value.type, type) : type;
    return value.kind === "null" ? nullOf(result) : unknown(result);
  }
  if (typeof type === "string") return toPrimitive(value, type, path);
  if ("element" in value && sameType(typeOf(value), type)) return value;
  // An empty list has no element to fail on, but its type can.
  if (
    value.kind === "list" &&
    value.items.length === 0 &&
    type[0] !== "tuple" &&
    !convertible(typeOf(value), type)
  ) {
    throw mismatch(value, type, path);
  }
  if (isMapping(value) && type[0] === "object") return toObject(value, type, path);
  if (isMapping(value) && type[0] === "map") return toMap(value, type[1], path);
  if (isSequence(value) && (type[0] === "list" || type[0] === "set")) {
    return toCollection(value, type[0], type[1], path);
  }
  if (isSequence(value) && type[0] === "tuple") {
    if (value.kind !== "tuple") return unknown(type);
    if (value.items.length !== type[1].length) {
      throw new Mismatch(`must have exactly ${type[1].length} elements`, path);
    }
    return tuple(value.items.map((item, i) => convert(item, type[1][i] ?? "dynamic", [...path, i])));
  }
  throw mismatch(value, type, path);
}

/** `list(any)` asks nothing of a list's elements, so they keep their type. */
function refined(given: CtyType, wanted: CtyType): CtyType {
  return typeof wanted !== "string" && wanted[1] === "dynamic" ? given : wanted;
}

function mismatch(value: Value, type: CtyType, path: Path): Mismatch {
  return new Mismatch(`must be ${describeType(type)}, not ${describeType(typeOf(value))}`, path);
}

function toPrimitive(value: Value, type: "string" | "number" | "bool", path: Path): Value {
  if (type === "string" && value.kind === "number") return string(formatFloat(value.value));
  if (type === "string" && value.kind === "bool") return string(String(value.value));
  if (value.kind !== "string") throw mismatch(value, type, path);
  if (type === "bool") {
    if (!["true", "false", "1", "0"].includes(value.value)) throw new Mismatch("must be true or false", path);
    return bool(value.value === "true" || value.value === "1");
  }
  // Go also reads infinities, binary exponents and a negative zero.
  if (/^[+-]?(?:[iI]nf|[\d.]+[pP][+-]?\d+)$|^-[0.]+$/.test(value.value)) return unknown("number");
  const parsed = parseDecimal(value.value);
  if (!parsed) throw new Mismatch("must be a number", path);
  return number(parsed);
}

function toObject(value: Mapping, type: ObjectType, path: Path): Value {
  return object(
    Object.entries(type[1]).map(([name, wanted]) => {
      const member = value.entries.get(name);
      if (member) return [name, convert(member, wanted, [...path, name])];
      if (type[2]?.includes(name)) return [name, nullOf(wanted)];
      throw new Mismatch(`must have the attribute "${name}"`, path);
    }),
  );
}

interface Elements {
  readonly element: CtyType;
  readonly items: readonly Value[];
}

/** Gives elements the one type that a collection needs. Undefined while that depends on an unknown. */
function homogeneous(
  source: Value,
  items: readonly Value[],
  wanted: CtyType,
  path: Path,
): Elements | undefined {
  if (!hasDynamic(wanted)) return { element: wanted, items };
  if (items.length === 0) {
    return { element: "element" in source && wanted === "dynamic" ? source.element : wanted, items };
  }
  const types = items.map(typeOf);
  const element = unify(types);
  if (element === undefined) {
    if (types.some(hasDynamic)) giveUp();
    throw new Mismatch("must have elements that are all of one type", path);
  }
  const settled = !hasDynamic(element) || types.every((type) => sameType(element, type));
  return settled ? { element, items: items.map((item) => convert(item, element, path)) } : undefined;
}

function toCollection(value: Sequence, kind: "list" | "set", wanted: CtyType, path: Path): Value {
  const converted = value.items.map((item, i) => convert(item, wanted, [...path, i]));
  const elements = homogeneous(value, converted, wanted, path);
  // Unknown members of a set may turn out equal, so its length is unknown too.
  if (!elements || (value.kind === "set" && kind === "list" && !value.known)) return unknown([kind, wanted]);
  return (kind === "list" ? list : set)(elements.element, elements.items);
}

function toMap(value: Mapping, wanted: CtyType, path: Path): Value {
  const names = [...value.entries.keys()];
  const converted = [...value.entries].map(([name, item]) => convert(item, wanted, [...path, name]));
  const elements = homogeneous(value, converted, wanted, path);
  if (!elements) return unknown(["map", wanted]);
  return map(
    elements.element,
    elements.items.map((item, i) => [names[i] ?? "", item]),
  );
}

/** The converted value, or the reason why there is none. */
export function tryConvert(value: Value, type: CtyType): Value | Mismatch {
  try {
    return convert(value, type);
  } catch (error) {
    if (error instanceof Mismatch) return error;
    if (error instanceof Undecided) return sameAs(unknown(type), value);
    throw error;
  }
}

/** `tags.team`, `ports[0]`. */
export function describePath(subject: string, path: Path): string {
  const step = (part: string | number): string =>
    typeof part === "string" && /^[\w-]+$/.test(part) ? `.${part}` : `[${JSON.stringify(part)}]`;
  return subject + path.map(step).join("");
}
