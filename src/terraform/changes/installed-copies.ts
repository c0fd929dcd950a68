/**
 * Terraform installs a module for each call, by the call's address. So a call that is renamed or moved has no copy
 * until the next `init`, although the other side of a comparison has the very code that it will get.
 */
import { memoize } from "../cache";
import { constraintOf, isLocalSource, sourceOf } from "../module-calls";
import { callsIn, moduleTree } from "../module-tree";
import type { PreviewInputs } from "../preview/types";
import type { Block, CalledModule, Project } from "../types";

function requestOf(project: Project, call: Block): string {
  return JSON.stringify([sourceOf(project, call), constraintOf(project, call)]);
}

function remoteCalls({ project, dir }: PreviewInputs): Block[] {
  return moduleTree(project, project.module(dir))
    .flatMap(callsIn)
    .filter((call) => !isLocalSource(sourceOf(project, call) ?? "./"));
}

/** One for each set of copies, so that what is kept by inputs lasts while the other side is edited. */
const borrowing = memoize((_: PreviewInputs) => new Map<string, PreviewInputs>());

/** The inputs, with the copies that `other` has for the same source and version. They are the same object if none is needed. */
export function withCopiesFrom(inputs: PreviewInputs, other: PreviewInputs): PreviewInputs {
  const { project } = inputs;
  const missing = new Set(
    remoteCalls(inputs).flatMap((call) => (project.called(call).found ? [] : [requestOf(project, call)])),
  );
  const copies = new Map<string, CalledModule>();
  for (const call of missing.size > 0 ? remoteCalls(other) : []) {
    const [request, called] = [requestOf(other.project, call), other.project.called(call)];
    const module = called.found && missing.has(request) ? project.module(called.module.dir) : undefined;
    if (called.found && module?.files.length) copies.set(request, { ...called, module });
  }
  if (copies.size === 0) return inputs;
  const called = (call: Block): CalledModule => {
    const own = project.called(call);
    return own.found ? own : (copies.get(requestOf(project, call)) ?? own);
  };
  const key = [...copies.keys()].join();
  const result = borrowing(inputs).get(key) ?? { ...inputs, project: { ...project, called } };
  borrowing(inputs).set(key, result);
  return result;
}
