import type { CtyType } from "../../schema/types";
import { describeType, kindOf, memberType } from "../values/cty";
import { Fault } from "../values/fault";
import { toInteger } from "../values/float";
import { derivedFrom, selectionMarks, withMarks } from "../values/marks";
import { operand, type Role } from "../values/operand";
import { isMapping, isSequence, typeOf, UNKNOWN, unknown, type Value } from "../values/value";

const KEY: Role = { code: "expression/invalid-index", subject: "The key" };

function noAttribute(name: string): Fault {
  return new Fault("expression/unsupported-attribute", `This object has no attribute "${name}".`);
}

/** `target.name` */
export function memberOf(target: Value, name: string): Value {
  return withMarks(unmarkedMember(target, name), target.marks);
}

function unmarkedMember(target: Value, name: string): Value {
  if (target.kind === "null") {
    throw new Fault("expression/attribute-of-null", `This is null, so it has no "${name}".`);
  }
  if (isMapping(target)) {
    const member = target.entries.get(name);
    if (member) return member;
    if (target.kind === "object") throw noAttribute(name);
    throw new Fault("expression/missing-map-element", `This map has no key "${name}".`);
  }
  const type = typeOf(target);
  if (type === "dynamic") return UNKNOWN;
  if (typeof type !== "string" && type[0] === "map") return unknown(type[1]);
  if (typeof type !== "string" && type[0] === "object") {
    const member = memberType(type, name);
    if (!member) throw noAttribute(name);
    return unknown(member);
  }
  const hint = typeof type === "string" ? "" : ` Take one element first, or all of them with [*].${name}.`;
  throw new Fault(
    "expression/unsupported-attribute",
    `This is ${describeType(type)}, so it has no "${name}".${hint}`,
  );
}

/** `target[key]` */
export function elementOf(target: Value, key: Value): Value {
  const element = unmarkedElement(target, key);
  // While the key is unknown, it may be any of them.
  if (key.kind === "unknown") return derivedFrom(element, [target, key]);
  return withMarks(withMarks(element, target.marks), selectionMarks(key.marks));
}

function unmarkedElement(target: Value, key: Value): Value {
  if (target.kind === "null")
    throw new Fault("expression/index-of-null", "This is null, so it has no elements.");
  if (key.kind === "null") throw new Fault("expression/invalid-index", "The key must not be null.");
  const kind = target.kind === "unknown" ? kindOf(target.type) : target.kind;
  if (kind === "dynamic" || (key.kind === "unknown" && key.type === "dynamic")) return UNKNOWN;
  if (kind === "list" || kind === "tuple") return atPosition(target, operand(key, "number", KEY));
  if (kind === "map" || kind === "object") return atKey(target, operand(key, "string", KEY));
  const detail =
    kind === "set"
      ? "A set has no order and no keys. Use a for expression, one(…) or tolist(…)."
      : `This is a ${kind}, so it has no elements.`;
  throw new Fault("expression/invalid-index", detail);
}

function elementType(target: Value): CtyType {
  if ("element" in target) return target.element;
  if (target.kind !== "unknown" || typeof target.type === "string") return "dynamic";
  return target.type[0] === "list" || target.type[0] === "map" ? target.type[1] : "dynamic";
}

function atPosition(target: Value, key: Value): Value {
  if (key.kind !== "number" || !isSequence(target)) return unknown(elementType(target));
  const item = target.items[Number(toInteger(key.value))];
  if (item) return item;
  const { length } = target.items;
  const detail =
    length === 0 ? "This list is empty." : `The index must be a whole number from 0 to ${length - 1}.`;
  throw new Fault("expression/invalid-index", detail);
}

function atKey(target: Value, key: Value): Value {
  if (key.kind !== "string") return unknown(elementType(target));
  if (target.kind === "unknown") return unmarkedMember(target, key.value);
  const member = isMapping(target) ? target.entries.get(key.value) : undefined;
  if (!member) throw new Fault("expression/invalid-index", `This ${target.kind} has no key "${key.value}".`);
  return member;
}
