/** The `environments` field of `groundplan.json`. People edit it by hand, so one bad entry costs only itself. */
import { type Fields, isFields } from "../terraform/read-json";
import type { Environment } from "./document";

const isText = (value: unknown): value is string => typeof value === "string";

function readEnvironment(entry: unknown): Environment {
  const damaged = (problem: string): Environment => ({ variableFiles: [], assumptions: new Map(), problem });
  if (!isFields(entry)) return damaged("it must be an object");
  const { variableFiles = [], workspace, assumptions = {} } = entry;
  if (!Array.isArray(variableFiles) || !variableFiles.every(isText))
    return damaged('"variableFiles" must be a list of paths');
  if (workspace !== undefined && !isText(workspace)) return damaged('"workspace" must be a string');
  const pairs = isFields(assumptions) ? Object.entries(assumptions) : undefined;
  if (!pairs?.every((pair): pair is [string, string] => isText(pair[1])))
    return damaged('"assumptions" must be an object of strings, each an HCL expression');
  return { variableFiles, assumptions: new Map(pairs), ...(workspace !== undefined && { workspace }) };
}

export function readEnvironments(field: unknown): Map<string, Environment> {
  const entries = isFields(field) ? Object.entries(field) : [];
  return new Map(entries.map(([name, entry]) => [name, readEnvironment(entry)]));
}

function sorted<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The field's new value, or undefined to leave it out. What `previous` holds beyond what was read is kept. */
export function environmentsField(
  environments: ReadonlyMap<string, Environment>,
  previous: unknown,
): unknown {
  if (environments.size === 0) return isFields(previous) ? undefined : previous;
  const old = new Map(Object.entries(isFields(previous) ? previous : {}));
  const entryOf = (
    name: string,
    { variableFiles, workspace, assumptions, problem }: Environment,
  ): unknown => {
    const before = old.get(name);
    if (problem !== undefined && old.has(name)) return before;
    const kept: Fields = isFields(before) ? before : {};
    return {
      ...kept,
      variableFiles: variableFiles.length > 0 ? variableFiles : undefined,
      workspace,
      assumptions: assumptions.size > 0 ? Object.fromEntries(sorted(assumptions)) : undefined,
    };
  };
  return Object.fromEntries(sorted(environments).map(([name, each]) => [name, entryOf(name, each)]));
}
