import { blocksOfKind } from "./outline";
import type { Block, Module, Project } from "./types";

export const callsIn = blocksOfKind("module");

/** A module and all that it calls, at any depth, each once. */
export function moduleTree(project: Project, root: Module): Module[] {
  const tree = new Set([root]);
  for (const module of tree) {
    for (const call of callsIn(module)) {
      const called = project.called(call);
      if (called.found) tree.add(called.module);
    }
  }
  return [...tree];
}

/** The shortest chain of calls from a root to each module below it. */
export function callChains(project: Project, root: Module): ReadonlyMap<Module, readonly Block[]> {
  const chains = new Map<Module, readonly Block[]>([[root, []]]);
  for (const [module, chain] of chains) {
    for (const call of callsIn(module)) {
      const called = project.called(call);
      if (called.found && !chains.has(called.module)) chains.set(called.module, [...chain, call]);
    }
  }
  return chains;
}

/** The `module` blocks, anywhere in the project, that call a module. This reads every folder. */
export function callersOf(project: Project, module: Module): Block[] {
  return project.dirs().flatMap((dir) =>
    callsIn(project.module(dir)).filter((call) => {
      const called = project.called(call);
      return called.found && called.module === module;
    }),
  );
}
