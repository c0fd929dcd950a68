import type { CtyType } from "../../schema/types";
import { type CtyKind, convertible, kindOf, memberType, type ObjectType, partTypes, sameType } from "./cty";
import { giveUp } from "./fault";

const PREFERENCE: readonly CtyKind[] = [
  "string",
  "number",
  "bool",
  "list",
  "set",
  "tuple",
  "map",
  "object",
  "dynamic",
];

/** The type that Terraform converts all of these to, as in a list or a conditional, if there is one. */
export function unify(types: readonly CtyType[]): CtyType | undefined {
  const [first = "dynamic"] = types;
  if (types.every((type) => sameType(first, type))) return first;
  const kinds = new Set(types.map(kindOf));
  const dynamic = kinds.delete("dynamic");
  const only = (...allowed: CtyKind[]): boolean => [...kinds].every((kind) => allowed.includes(kind));
  if (dynamic && !only("string", "number", "bool")) {
    // With other kinds mixed in, Terraform's answer depends on the order in which it tries them.
    return only("map", "object") || only("list", "tuple") || only("set") ? "dynamic" : giveUp();
  }
  if (only("object"))
    return unifyObjects(types.filter((type) => typeof type !== "string" && type[0] === "object"));
  if (only("tuple")) return unifyTuples(types);
  if (only("map", "object")) return collectionOf("map", types) ?? preferred(types);
  if (only("list", "tuple")) return collectionOf("list", types) ?? preferred(types);
  if (only("set")) return collectionOf("set", types);
  return preferred(types);
}

function preferred(types: readonly CtyType[]): CtyType | undefined {
  const byKind = new Map(types.map((type) => [kindOf(type), type]));
  return PREFERENCE.map((kind) => byKind.get(kind)).find(
    (wanted) => wanted !== undefined && types.every((type) => convertible(type, wanted)),
  );
}

function collectionOf(kind: "list" | "set" | "map", types: readonly CtyType[]): CtyType | undefined {
  const element = unify(types.flatMap(partTypes));
  return element && [kind, element];
}

function unifyTuples(types: readonly CtyType[]): CtyType | undefined {
  const rows = types.map(partTypes);
  const [first = []] = rows;
  if (rows.some((row) => row.length !== first.length)) return collectionOf("list", types);
  const items = first.map((_, i) => unify(rows.map((row) => row[i] ?? "dynamic")));
  return items.every((item) => item !== undefined) ? ["tuple", items] : undefined;
}

function unifyObjects(types: readonly ObjectType[]): CtyType | undefined {
  const names = [...new Set(types.flatMap((type) => Object.keys(type[1])))];
  if (types.some((type) => Object.keys(type[1]).length !== names.length)) return collectionOf("map", types);
  const members: [string, CtyType][] = [];
  for (const name of names) {
    const member = unify(types.map((type) => memberType(type, name) ?? "dynamic"));
    if (!member) return undefined;
    members.push([name, member]);
  }
  return ["object", Object.fromEntries(members)];
}
