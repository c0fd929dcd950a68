import type { ModuleContext } from "./module-context";

/**
 * Reads something from the module for a block's checks. They read the rest of the module in no other
 * way, so their findings stay valid until the block or one of these results changes. Results are
 * compared member by member, one level deep.
 */
export type Query<Result> = (context: ModuleContext, key: string) => Result;

export type RunQuery = <Result>(query: Query<Result>, key?: string) => Result;

/** A query that a block's checks ran, and what it returned then. */
export interface Dependency {
  readonly query: Query<unknown>;
  readonly key: string;
  readonly result: unknown;
}

/** Runs each query once for each key. */
export function cachedQueries(context: ModuleContext): RunQuery {
  const cache = new Map<Query<unknown>, Map<string, unknown>>();
  return <Result>(query: Query<Result>, key = ""): Result => {
    let results = cache.get(query);
    if (!results) cache.set(query, (results = new Map<string, unknown>()));
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = query(context, key)));
    return result as Result;
  };
}

/** Adds each query that is run to `dependencies`, once. */
export function tracked(run: RunQuery, dependencies: Dependency[]): RunQuery {
  const seen = new Map<Query<unknown>, Set<string>>();
  return (query, key = "") => {
    const result = run(query, key);
    const keys = seen.get(query) ?? new Set<string>();
    if (!keys.has(key)) dependencies.push({ query, key, result });
    seen.set(query, keys.add(key));
    return result;
  };
}

function isShallowEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => item === b[i]);
  if (!isRecord(a) || !isRecord(b)) return false;
  for (const key in a) if (a[key] !== b[key]) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && value.constructor === Object;
}

export function areUnchanged(dependencies: readonly Dependency[], run: RunQuery): boolean {
  return dependencies.every(({ query, key, result }) => isShallowEqual(result, run(query, key)));
}
