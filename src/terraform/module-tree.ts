import { memoize } from "./cache";
import type { Block, Module, Project } from "./types";

export const callsIn = memoize((module: Module): readonly Block[] =>
  module.blocks.filter((block) => block.kind === "module"),
);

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

/** The `module` blocks, anywhere in the project, that call a module. This reads every folder. */
export function callersOf(project: Project, module: Module): Block[] {
  return project.dirs().flatMap((dir) =>
    callsIn(project.module(dir)).filter((call) => {
      const called = project.called(call);
      return called.found && called.module === module;
    }),
  );
}
