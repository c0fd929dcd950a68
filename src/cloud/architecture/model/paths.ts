/** Follows the paths and tests the conditions that `table.ts` describes. */
import { formatFloat } from "../../../terraform/values/float";
import { selectionMarks, withMarks } from "../../../terraform/values/marks";
import { isMapping, isSequence, type Value } from "../../../terraform/values/value";
import { type Item, type Link, matters } from "./items";
import type { Condition, Path } from "./table";

/** Why something is taken to hold. */
export interface Evidence {
  readonly causes: readonly Item[];
  readonly uncertain: boolean;
}

export const CERTAIN: Evidence = { causes: [], uncertain: false };
export const UNCERTAIN: Evidence = { causes: [], uncertain: true };

export function evidenceOf(item: Item): Evidence {
  return { causes: [item], uncertain: item.uncertain };
}

export function allOf(...all: readonly Evidence[]): Evidence {
  return { causes: all.flatMap(({ causes }) => causes), uncertain: all.some(({ uncertain }) => uncertain) };
}

export function anyOf(all: readonly (Evidence | undefined)[]): Evidence | undefined {
  const found = all.filter((each) => each !== undefined);
  if (found.length === 0) return undefined;
  return {
    causes: found.flatMap(({ causes }) => causes),
    uncertain: found.every(({ uncertain }) => uncertain),
  };
}

/** Where a path ends. The causes are the items whose arguments led there. */
export interface Reached extends Evidence {
  readonly item: Item;
}

interface Step {
  readonly backwards: boolean;
  readonly type: string | undefined;
  readonly argument: string;
}

/** Paths come from the tables only, so this stays small. */
const parsed = new Map<Path, readonly Step[]>();

export function stepsOf(path: Path): readonly Step[] {
  const steps = parsed.get(path) ?? parse(path);
  parsed.set(path, steps);
  return steps;
}

function parse(path: Path): Step[] {
  return (path === "" ? [] : path.split(" ")).map((text) => {
    const [argument = "", type] = text.replace("<", "").split(":").reverse();
    return { backwards: text.startsWith("<"), type, argument };
  });
}

function take(start: Reached, { backwards, type, argument }: Step): Reached[] {
  const { item } = start;
  const links: readonly Link[] = backwards
    ? (item.referrers.get(type ?? "") ?? [])
    : (type ?? item.type) === item.type
      ? item.links
      : [];
  const reached: Reached[] = [];
  for (const link of links) {
    // A link from a block as a whole means that the block is unknown, as a `dynamic` one can be.
    const vague = isInside(argument, link.argument);
    if (!vague && link.argument !== argument && !isInside(link.argument, argument)) continue;
    const next = backwards ? link.from : link.to;
    const uncertain = start.uncertain || link.uncertain || vague || next.uncertain;
    reached.push({ item: next, causes: [...start.causes, link.from], uncertain });
  }
  return reached;
}

function isInside(argument: string, block: string): boolean {
  return argument[block.length] === "." && argument.startsWith(block);
}

function walk(item: Item, steps: readonly Step[]): Reached[] {
  let reached: Reached[] = [{ item, causes: [], uncertain: item.uncertain }];
  for (const step of steps) reached = flatMap(reached, (start) => take(start, step));
  return reached;
}

/** Paths are followed from every instance at every check. Most lists have one item, and `Array.flatMap` is slow. */
function flatMap<From, To>(list: readonly From[], map: (item: From) => To[]): To[] {
  return list.length === 1 ? map(list[0] as From) : list.length === 0 ? [] : list.flatMap(map);
}

function listOf(paths: Path | readonly Path[] = []): readonly Path[] {
  return typeof paths === "string" ? [paths] : paths;
}

export function follow(item: Item, paths: Path | readonly Path[] | undefined): Reached[] {
  return flatMap(listOf(paths), (path) => walk(item, stepsOf(path)));
}

/** The values of an argument in a block, with lists flattened and nulls left out. */
export function valuesIn(value: Value, argument: string): Value[] {
  if (value.kind === "null") return [];
  const inherit = (part: Value): Value => withMarks(part, selectionMarks(value.marks));
  if (isSequence(value)) return value.items.flatMap((part) => valuesIn(inherit(part), argument));
  if (argument === "" || value.kind === "unknown") return [value];
  const [name = "", ...rest] = argument.split(".");
  const member = isMapping(value) ? value.entries.get(name) : undefined;
  return member ? valuesIn(inherit(member), rest.join(".")) : [];
}

export interface Reading extends Reached {
  readonly value: Value;
}

export function read(start: Item, paths: Path | readonly Path[] | undefined): Reading[] {
  return flatMap(listOf(paths), (path) => {
    const steps = stepsOf(path);
    const last = steps.at(-1);
    return flatMap(walk(start, steps.slice(0, -1)), ({ item, causes, uncertain }) =>
      (last && (last.type ?? item.type) === item.type ? valuesIn(item.values, last.argument) : []).map(
        (value) => ({
          item,
          value,
          causes: [...causes, item],
          uncertain: uncertain || matters(value.marks?.assumed),
        }),
      ),
    );
  });
}

/** Undefined for a sensitive value as for an unknown one, so that nothing can be made from it. */
export function textOf(value: Value | undefined): string | undefined {
  if (!value || value.marks?.sensitive) return undefined;
  if (value.kind === "number") return formatFloat(value.value);
  return value.kind === "string" || value.kind === "bool" ? String(value.value) : undefined;
}

export function textAt(item: Item, path: Path | undefined): string | undefined {
  return textOf(read(item, path)[0]?.value);
}

/** Undefined if the condition surely doesn't hold. */
export function holds(item: Item, condition: Condition): Evidence | undefined {
  const [path = "", wanted = ""] = condition.split("=");
  const choices = wanted.toLowerCase().split("|");
  const readings = read(item, path);
  if (readings.length === 0) return choices.includes("") ? CERTAIN : undefined;
  return anyOf(
    readings.map((reading) => {
      if (isMapping(reading.value)) return wanted === "*" ? reading : undefined;
      const text = textOf(reading.value)?.toLowerCase();
      if (text !== undefined) return choices.includes(text) || (text && wanted === "*") ? reading : undefined;
      const { source, marks } = reading.value;
      // An attribute of a resource is set, whatever it will be.
      const isSet = source?.kind === "attribute" && !marks?.missing.length;
      if (isSet && wanted === "") return undefined;
      return isSet && wanted === "*" ? reading : allOf(reading, UNCERTAIN);
    }),
  );
}

export function holdAll(item: Item, conditions: readonly Condition[] = []): Evidence | undefined {
  const all = conditions.map((condition) => holds(item, condition));
  return all.every((each) => each !== undefined) ? allOf(...all) : undefined;
}
