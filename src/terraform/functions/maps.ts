import { pushTo } from "../cache";
import { tryConvert } from "../values/convert";
import { sameType } from "../values/cty";
import { giveUp, Mismatch, reject } from "../values/fault";
import {
  isKnown,
  isMapping,
  list,
  type Mapping,
  map,
  object,
  type Sequence,
  sortedEntries,
  string,
  stringList,
  tuple,
  typeOf,
  type Value,
} from "../values/value";
import {
  ANY_OR_NULL,
  fixed,
  type Library,
  MAPPING,
  ORDERED,
  STRING,
  STRING_LIST,
  textOf,
  variadic,
} from "./define";

function lookup(defaults: readonly Value[], source: Mapping, key: string): Value {
  if (defaults.length > 1) reject("it takes two or three arguments.");
  const [given] = defaults;
  const fallback = given && source.kind === "map" ? tryConvert(given, source.element) : given;
  if (fallback instanceof Mismatch) reject("the default must be of the same type as the map's elements.");
  return source.entries.get(key) ?? fallback ?? reject(`there is no key "${key}", and no default.`);
}

const LOOKUP = variadic([MAPPING, STRING], { ...ANY_OR_NULL, unknowns: "any" }, "dynamic", lookup);

function merge(sources: readonly Value[]): Value {
  // Terraform skips its check of the other arguments after a null.
  if (sources.some((source) => source.kind !== "null" && !isMapping(source))) {
    return sources.some((source) => source.kind === "null")
      ? giveUp()
      : reject("each argument must be a map or an object.");
  }
  const entries = sources.filter(isMapping).flatMap((source) => [...source.entries]);
  const [first] = sources;
  if (sources.some(({ kind }) => kind === "object")) return object(entries);
  const type = first && typeOf(first);
  const uniform = type !== undefined && sources.every((source) => sameType(type, typeOf(source)));
  return uniform && typeof type !== "string" && type[0] === "map" ? map(type[1], entries) : object(entries);
}

function transpose(source: Mapping): Value {
  const groups = new Map<string, string[]>();
  for (const [key, members] of sortedEntries(source)) {
    for (const member of STRING_LIST.read(members).items.map(textOf)) pushTo(groups, member, key);
  }
  return map(
    ["list", "string"],
    [...groups].map(([key, group]) => [key, stringList(group)]),
  );
}

function zipmap(keys: Sequence, values: Sequence): Value {
  if (keys.items.length !== values.items.length) {
    reject(`there are ${keys.items.length} keys and ${values.items.length} values.`);
  }
  const entries = values.items.map((item, i) => [textOf(keys.items[i] ?? item), item] as const);
  return values.kind === "tuple" ? object(entries) : map(values.element, entries);
}

export const MAP_FUNCTIONS: Library = {
  keys: fixed([MAPPING], "dynamic", (source) => {
    const keys = sortedEntries(source).map(([key]) => string(key));
    return source.kind === "map" ? list("string", keys) : tuple(keys);
  }),
  lookup: {
    ...LOOKUP,
    constantTime: true,
    run: (args) => (args.every(isKnown) ? LOOKUP.run(args) : giveUp()),
    runInPreview: LOOKUP.run,
  },
  merge: variadic([], { ...ANY_OR_NULL, unknowns: "inside" }, "dynamic", merge),
  transpose: fixed(
    [{ type: ["map", ["list", "string"]], read: MAPPING.read }],
    ["map", ["list", "string"]],
    transpose,
  ),
  values: fixed([MAPPING], "dynamic", (source) => {
    const items = sortedEntries(source).map(([, item]) => item);
    return source.kind === "map" ? list(source.element, items) : tuple(items);
  }),
  zipmap: fixed([STRING_LIST, ORDERED], "dynamic", zipmap),
};
