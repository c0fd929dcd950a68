// Follows a rename into the `groundplan.json` of the modules that reach the renamed block through calls.
import { isUnder, mapViewIds } from "../../io/arrangement";
import type { Layout } from "../../io/document";
import type { Module, Project } from "../../terraform/types";
import type { EditContext } from "./types";

const CALL = /^(module\.[^.[/ ]+)(\[("(\\.|[^"\\])*"|[^\]]*)\])?\./;

/** The length of the calls with which a key starts, if they lead from one module to the other. */
function callsLength(project: Project, from: Module, to: Module, key: string): number | undefined {
  if (from === to) return 0;
  const [step, address = ""] = CALL.exec(key) ?? [];
  const call = from.byAddress.get(address);
  const called = call && project.called(call);
  if (!step || !called?.found) return undefined;
  const rest = callsLength(project, called.module, to, key.slice(step.length));
  return rest === undefined ? undefined : step.length + rest;
}

/** Gives the same layout if `change` keeps every key. What it gives no key for is left out. */
function withKeys(layout: Layout, change: (key: string) => string | undefined): Layout {
  let isChanged = false;
  const keysFor = (key: string): string[] => {
    const next = change(key);
    isChanged ||= next !== key;
    return next === undefined ? [] : [next];
  };
  const inViews = mapViewIds(layout, change);
  const positions = [...layout.positions].flatMap(([key, position]) => {
    const box = position.in === undefined ? {} : { in: keysFor(position.in)[0] ?? position.in };
    return keysFor(key).map((next) => [next, { ...position, ...box }] as const);
  });
  const environments = [...(layout.environments ?? [])].map(([name, environment]) => {
    const assumptions = [...environment.assumptions].flatMap(([input, value]) =>
      keysFor(input).map((next) => [next, value] as const),
    );
    return [name, { ...environment, assumptions: new Map(assumptions) }] as const;
  });
  const changed = {
    ...inViews,
    positions: new Map(positions),
    collapsed: new Set([...layout.collapsed].flatMap(keysFor)),
    ...(layout.expanded && { expanded: new Set([...layout.expanded].flatMap(keysFor)) }),
    ...(layout.environments && { environments: new Map(environments) }),
  };
  return isChanged ? changed : inViews;
}

/** The layouts of other modules that name the open module's block at `from`, with its new address. */
export function renameInCallers(
  { document, project, module }: EditContext,
  from: string,
  to: string,
): Map<string, Layout> {
  const changed = new Map<string, Layout>();
  for (const [dir, layout] of document.layouts) {
    if (dir === module.dir) continue;
    const next = withKeys(layout, (key) => {
      // Most keys don't hold the address, and then their module need not be parsed.
      if (!key.includes(`.${from}`) && !key.includes(`.${to}`)) return key;
      const length = callsLength(project, project.module(dir), module, key);
      if (length === undefined) return key;
      const own = key.slice(length);
      if (isUnder(own, from)) return key.slice(0, length) + to + own.slice(from.length);
      return isUnder(own, to) ? undefined : key;
    });
    if (next !== layout) changed.set(dir, next);
  }
  return changed;
}
