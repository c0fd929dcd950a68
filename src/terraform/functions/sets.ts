import type { CtyType } from "../../schema/types";
import { requireRoom } from "../values/budget";
import { tryConvert } from "../values/convert";
import { hasDynamic } from "../values/cty";
import { giveUp, Mismatch, reject } from "../values/fault";
import { unify } from "../values/unify";
import { isKnown, keyOf, list, type Sequence, set, tuple, type Value } from "../values/value";
import { fixed, LIST, type Library, SEQUENCE, sequence, variadic } from "./define";
import { elementTypeOf } from "./lists";

const SET = sequence(["set", "dynamic"]);

type Combine = (kept: readonly Value[], next: readonly Value[]) => readonly Value[];

function membersAs(source: Sequence, element: CtyType): readonly Value[] {
  const converted = tryConvert(source, ["set", element]);
  return converted instanceof Mismatch ? giveUp() : SET.read(converted).items;
}

function combine(sets: readonly Sequence[], step: Combine): Value {
  const types = sets
    .filter((each) => each.items.length > 0 || elementTypeOf(each) !== "dynamic")
    .map(elementTypeOf);
  if (types.some(hasDynamic)) giveUp();
  const element = unify(types) ?? reject("the sets' elements must be of one type.");
  return set(element, sets.map((each) => membersAs(each, element)).reduce(step));
}

function filtering(wanted: boolean): Combine {
  return (kept, next) => {
    const keys = new Set(next.map(keyOf));
    return kept.filter((item) => keys.has(keyOf(item)) === wanted);
  };
}

function product(sources: readonly Sequence[]): Value {
  if (sources.length < 2) reject("at least two arguments are needed.");
  requireRoom(sources.reduce((count, source) => count * Math.max(1, source.items.length), sources.length));
  if (sources.some(({ kind }) => kind === "set") && !sources.every(isKnown)) giveUp();
  const columns = sources.map((source) => {
    const converted = tryConvert(source, ["list", "dynamic"]);
    return converted instanceof Mismatch
      ? reject("each list's elements must be of one type.")
      : LIST.read(converted);
  });
  const rows = columns.reduce<Value[][]>(
    (partial, column) => partial.flatMap((row) => column.items.map((item) => [...row, item])),
    [[]],
  );
  const build = sources.some((source) => source.kind === "set") ? set : list;
  return build(["tuple", columns.map(elementTypeOf)], rows.map(tuple));
}

export const SET_FUNCTIONS: Library = {
  setintersection: variadic([SET], SET, "dynamic", (more, first) =>
    combine([first, ...more], filtering(true)),
  ),
  setproduct: variadic([], SEQUENCE, "dynamic", product),
  setsubtract: fixed([SET, SET], "dynamic", (a, b) => combine([a, b], filtering(false))),
  setunion: variadic([SET], SET, "dynamic", (more, first) =>
    combine([first, ...more], (kept, next) => [...kept, ...next]),
  ),
};
