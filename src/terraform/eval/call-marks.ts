import { deepMarks, derivedFrom, mergeMarks, NO_MARKS, selectionMarks, withMarks } from "../values/marks";
import { isCollection, mapParts, type Value } from "../values/value";

const names = (text: string): ReadonlySet<string> => new Set(text.split(" "));

/** These pass elements on without looking at them, so each element keeps its own marks. */
const MOVING = names(
  "chunklist coalesce coalescelist concat element flatten keys length lookup merge one reverse setproduct slice tobool tolist tomap tonumber toset tostring values",
);

/** These pass elements on too, but which ones depends on what the elements are. */
const FILTERING = names("compact distinct matchkeys setintersection setsubtract setunion");

/** These give their result the marks of the variables that the template reads, and of no others. */
const RENDERING = names("templatefile templatestring");

export function movesElements(name: string): boolean {
  return MOVING.has(name);
}

/** A slice of an assumed list, such as the first three zones, has its length whatever the real list is. */
function markSlice(result: Value, [list, ...bounds]: readonly Value[]): Value {
  const { assumed = [] } = list?.marks ?? {};
  const elements =
    assumed.length > 0 ? mapParts(result, (part) => withMarks(part, { ...NO_MARKS, assumed })) : result;
  const whole = list?.marks && { ...list.marks, assumed: [] };
  return withMarks(elements, mergeMarks([whole, ...bounds.map(({ marks }) => selectionMarks(marks))]));
}

/** Gives a function's result the marks that follow from its arguments. */
export function markResult(name: string, result: Value, args: readonly Value[]): Value {
  if (RENDERING.has(name) && result.marks) return derivedFrom(result, args.slice(0, 1));
  if (name === "slice" && isCollection(result)) return markSlice(result, args);
  const moved = MOVING.has(name) || FILTERING.has(name) || name === "zipmap";
  // An unknown result with a source is an element that was passed on. Any other could be made of anything.
  const isUndecided = result.kind === "unknown" && !result.source && !result.marks;
  if (isUndecided || (!moved && !RENDERING.has(name))) return derivedFrom(result, args);
  // The default of `lookup` counts only if it is the result.
  const read = name === "lookup" ? args.slice(0, 2) : RENDERING.has(name) ? args.slice(0, 1) : args;
  const inspected = FILTERING.has(name) ? args : name === "zipmap" ? args.slice(0, 1) : [];
  return withMarks(
    result,
    mergeMarks([
      ...read.map((arg) => (isCollection(arg) ? arg.marks : selectionMarks(arg.marks))),
      ...inspected.map((arg) => selectionMarks(deepMarks(arg))),
    ]),
  );
}
