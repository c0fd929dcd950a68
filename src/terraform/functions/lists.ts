import type { CtyType } from "../../schema/types";
import { requireRoom } from "../values/budget";
import { convert, tryConvert } from "../values/convert";
import { hasDynamic, kindOf } from "../values/cty";
import { giveUp, Mismatch, reject } from "../values/fault";
import { unify } from "../values/unify";
import {
  bool,
  compareText,
  distinct,
  equals,
  isMapping,
  isSequence,
  keyOf,
  list,
  NULL,
  nullOf,
  number,
  type Sequence,
  stringList,
  tuple,
  typeOf,
  type Value,
} from "../values/value";
import {
  ANY,
  ANY_OR_NULL,
  fixed,
  INTEGER,
  LIST,
  type Library,
  ORDERED,
  SEQUENCE,
  STRING_LIST,
  sequence,
  textOf,
  variadic,
} from "./define";
import { graphemes } from "./graphemes";

export function elementTypeOf(source: Sequence): CtyType {
  return source.kind === "tuple" ? "dynamic" : source.element;
}

/** Other items in the same kind of sequence; a set becomes a list. */
function like(source: Sequence, items: readonly Value[]): Sequence {
  return source.kind === "tuple" ? tuple(items) : list(source.element, items);
}

function positionOf(items: readonly Value[], wanted: Value): number {
  return items.findIndex((item) => {
    const same = equals(item, wanted);
    return same.kind === "bool" && same.value;
  });
}

function concat(lists: readonly Sequence[]): Value {
  if (lists.length === 0) reject("at least one list is needed.");
  const items = lists.flatMap((each) => each.items);
  const type = lists.every((each) => each.kind === "list") ? unify(lists.map(typeOf)) : undefined;
  const converted = type ? tryConvert(tuple(items), type) : tuple(items);
  return converted instanceof Mismatch ? giveUp() : converted;
}

function flatten(source: Sequence): Value[] {
  if (source.kind === "set" && !source.known) giveUp();
  return source.items.flatMap((item) => {
    if (item.kind === "unknown" && ["dynamic", "list", "set", "tuple"].includes(kindOf(item.type))) giveUp();
    return isSequence(item) ? flatten(item) : [item];
  });
}

function coalesce(values: readonly Value[]): Value {
  const types = values.map(typeOf);
  const type = unify(types) ?? reject("the arguments must be of one type.");
  for (const value of values) {
    const converted = tryConvert(value, type);
    if (converted instanceof Mismatch || converted.kind === "unknown") giveUp();
    if (converted.kind !== "null" && !(converted.kind === "string" && converted.value === ""))
      return converted;
  }
  return reject("every argument is null or empty.");
}

function chunks(source: Sequence, size: number): Value {
  if (size < 0) reject("the size must not be negative.");
  const length = size === 0 ? source.items.length : size;
  const count = source.items.length === 0 ? 0 : Math.ceil(source.items.length / length);
  requireRoom(count);
  const parts = Array.from({ length: count }, (_, i) =>
    like(source, source.items.slice(i * length, (i + 1) * length)),
  );
  return list(typeOf(source), parts);
}

function lengthOf(value: Value): Value {
  if (value.kind === "string") return number(graphemes(value.value).length);
  if (isMapping(value)) return number(value.entries.size);
  return isSequence(value) && (value.known || value.kind !== "set") ? number(value.items.length) : giveUp();
}

function matchKeys(values: Sequence, keys: Sequence, search: Sequence): Value {
  if (values.items.length !== keys.items.length) reject("there must be as many keys as values.");
  const type =
    unify([typeOf(keys), typeOf(search)]) ?? reject("the keys and the search set must be of one type.");
  if (hasDynamic(type)) giveUp();
  const keysOf = (source: Sequence): string[] => LIST.read(convert(source, type)).items.map(keyOf);
  const wanted = new Set(keysOf(search));
  const found = keysOf(keys).map((key) => wanted.has(key));
  return like(
    values,
    values.items.filter((_, i) => found[i]),
  );
}

const BOOLS = sequence(["list", "bool"]);
const isTrue = (item: Value): boolean => item.kind === "bool" && item.value;

const MEASURABLE = {
  ...ANY,
  accepts: {
    kinds: ["string", "list", "set", "tuple", "map", "object"],
    description: "a string or a collection",
  },
  unknowns: "inside",
} as const;

export const LIST_FUNCTIONS: Library = {
  alltrue: fixed([BOOLS], "bool", ({ items }) => bool(items.every(isTrue))),
  anytrue: fixed([BOOLS], "bool", ({ items }) => bool(items.some(isTrue))),
  chunklist: fixed([LIST, INTEGER], "dynamic", chunks),
  coalesce: variadic([], { ...ANY_OR_NULL, unknowns: "any" }, "dynamic", coalesce),
  coalescelist: variadic([], { ...ANY_OR_NULL, unknowns: "inside" }, "dynamic", (lists) => {
    // A null list is passed over, but a null of no type is an error, and ours may have lost a type that Terraform knows.
    if (lists.some((each) => each.kind === "null" && !["list", "tuple"].includes(kindOf(each.type))))
      giveUp();
    if (lists.some((each) => each.kind !== "list" && each.kind !== "tuple" && each.kind !== "null"))
      reject("each argument must be a list.");
    return lists.find((each) => isSequence(each) && each.items.length > 0) ?? reject("every list is empty.");
  }),
  compact: fixed([STRING_LIST], ["list", "string"], (source) =>
    like(
      source,
      source.items.filter((item) => item.kind === "string" && item.value !== ""),
    ),
  ),
  concat: variadic([], ORDERED, "dynamic", concat),
  contains: fixed([sequence("dynamic"), ANY], "dynamic", ({ items }, wanted) =>
    bool(positionOf(items, wanted) >= 0),
  ),
  distinct: fixed([LIST], "dynamic", (source) => like(source, distinct(source.items))),
  element: {
    ...fixed(
      [ORDERED, INTEGER],
      "dynamic",
      ({ items }, index) => items.at(index % items.length) ?? reject("the list must not be empty."),
    ),
    constantTime: true,
  },
  flatten: fixed([{ ...sequence("dynamic"), unknowns: "inside" }], "dynamic", (source) =>
    tuple(flatten(source)),
  ),
  index: fixed([sequence("dynamic"), ANY], "dynamic", (source, wanted) => {
    if (source.kind === "set") reject("a set has no positions.");
    const position = positionOf(source.items, wanted);
    return position >= 0 ? number(position) : reject("the list has no such element.");
  }),
  length: { ...fixed([MEASURABLE], "number", lengthOf), constantTime: true },
  matchkeys: fixed([LIST, LIST, LIST], "dynamic", matchKeys),
  one: fixed([SEQUENCE], "dynamic", (source) => {
    if (source.items.length > 1) reject("the list must have no more than one element.");
    return source.items[0] ?? (source.kind === "tuple" ? NULL : nullOf(source.element));
  }),
  reverse: fixed([SEQUENCE], "dynamic", (source) => like(source, source.items.toReversed())),
  slice: fixed([ORDERED, INTEGER, INTEGER], "dynamic", (source, start, end) => {
    if (start < 0 || start > end) reject("the start must be between zero and the end.");
    if (end > source.items.length) reject(`the end is past the list's length, ${source.items.length}.`);
    return like(source, source.items.slice(start, end));
  }),
  sort: fixed([STRING_LIST], ["list", "string"], ({ items }) =>
    stringList(items.map(textOf).sort(compareText)),
  ),
};
