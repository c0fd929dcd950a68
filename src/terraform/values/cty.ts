import type { CtyType } from "../../schema/types";

export type CtyKind = Extract<CtyType, string> | Exclude<CtyType, string>[0];
export type ObjectType = Extract<CtyType, { 0: "object" }>;

export function kindOf(type: CtyType): CtyKind {
  return typeof type === "string" ? type : type[0];
}

export function isPrimitive(type: CtyType): type is "string" | "number" | "bool" {
  return typeof type === "string" && type !== "dynamic";
}

export function memberType(type: ObjectType, name: string): CtyType | undefined {
  return Object.hasOwn(type[1], name) ? type[1][name] : undefined;
}

/** The types directly inside a type. */
export function partTypes(type: CtyType): readonly CtyType[] {
  if (typeof type === "string") return [];
  if (type[0] === "object") return Object.values(type[1]);
  return type[0] === "tuple" ? type[1] : [type[1]];
}

export function hasDynamic(type: CtyType): boolean {
  return type === "dynamic" || partTypes(type).some(hasDynamic);
}

const weights = new WeakMap<object, number>();

/** How many types it holds, counting shared ones each time that they appear. */
export function weightOf(type: CtyType): number {
  if (typeof type === "string") return 1;
  const weight = weights.get(type) ?? partTypes(type).reduce((sum: number, part) => sum + weightOf(part), 1);
  weights.set(type, weight);
  return weight;
}

export function sameType(a: CtyType, b: CtyType | undefined): boolean {
  if (a === b) return true;
  if (typeof a === "string" || typeof b !== "object" || a[0] !== b[0]) return false;
  const others = partTypes(b);
  if (partTypes(a).length !== others.length) return false;
  if (a[0] === "object" && b[0] === "object") {
    return Object.entries(a[1]).every(([name, type]) => sameType(type, memberType(b, name)));
  }
  return partTypes(a).every((type, i) => sameType(type, others[i]));
}

/** Whether any value of one type can be converted to the other. */
export function convertible(from: CtyType, to: CtyType): boolean {
  if (from === to || from === "dynamic" || to === "dynamic") return true;
  if (typeof from === "string" || typeof to === "string") {
    return isPrimitive(from) && isPrimitive(to) && (from === "string" || to === "string");
  }
  const keyed = from[0] === "map" || from[0] === "object";
  if (keyed !== (to[0] === "map" || to[0] === "object")) return false;
  if (to[0] === "tuple") {
    if (from[0] !== "tuple" || from[1].length !== to[1].length) return false;
    return from[1].every((item, i) => convertible(item, to[1][i] ?? "dynamic"));
  }
  if (to[0] !== "object") return partTypes(from).every((part) => convertible(part, to[1]));
  return Object.entries(to[1]).every(([name, wanted]) => {
    const given = from[0] === "object" ? memberType(from, name) : partTypes(from)[0];
    const optional = to[2]?.includes(name) ?? false;
    return given === undefined ? optional : convertible(given, wanted) || (optional && from[0] === "map");
  });
}

function plural(type: CtyType): string {
  if (type === "dynamic") return "values";
  const kind = kindOf(type);
  return typeof type === "string" || type[0] === "object" || type[0] === "tuple"
    ? `${kind}s`
    : `${kind}s of ${plural(type[1])}`;
}

/** For messages: "a list of strings". */
export function describeType(type: CtyType): string {
  if (typeof type === "string") return type === "dynamic" ? "any value" : `a ${type}`;
  if (type[0] === "object") return "an object";
  if (type[0] === "tuple") return "a list";
  return type[1] === "dynamic" ? `a ${type[0]}` : `a ${type[0]} of ${plural(type[1])}`;
}

/** A type as it is written in a variable, with objects left unexpanded. */
export function typeLabel(type: CtyType): string {
  if (typeof type === "string") return type === "dynamic" ? "any" : type;
  return type[0] === "object" || type[0] === "tuple" ? type[0] : `${type[0]}(${typeLabel(type[1])})`;
}
