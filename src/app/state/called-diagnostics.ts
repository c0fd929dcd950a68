/** The problems of the blocks in called modules, for one call at a time. */
import type { CalledDiagnostic } from "../../checks/check-preview";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { moduleTree } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import { fullAddress, keyText } from "../../terraform/preview/addresses";
import type { Iteration, ModuleInstance } from "../../terraform/preview/types";
import type { Block } from "../../terraform/types";

function matching(
  all: readonly CalledDiagnostic[],
  address: string,
  isInText: (diagnostic: Diagnostic) => boolean,
): Diagnostic[] {
  const found = new Map<string, Diagnostic>();
  for (const { diagnostic, instance } of all) {
    const isUnder = instance?.startsWith(address) && /^($|[.[])/.test(instance.slice(address.length));
    // The same fault in several instances is one problem.
    const key = [
      diagnostic.file,
      diagnostic.span.start,
      diagnostic.code,
      instance ? "" : diagnostic.detail,
    ].join();
    if (isInText(diagnostic) && (instance === undefined || isUnder) && !found.has(key))
      found.set(key, diagnostic);
  }
  return [...found.values()];
}

/** Those of all its instances, or of one. */
export function problemsOfCalledBlock(
  all: readonly CalledDiagnostic[],
  holder: ModuleInstance,
  { id, address }: Block,
  iteration?: Iteration,
): Diagnostic[] {
  const full = fullAddress(holder, address) + (iteration ? keyText(iteration) : "");
  return matching(all, full, ({ blockId }) => blockId === id);
}

/** Those in the module that a call leads to, and below it. */
export function problemsUnderCall(
  all: readonly CalledDiagnostic[],
  holder: ModuleInstance,
  call: Block,
  iteration?: Iteration,
): Diagnostic[] {
  const { project } = holder.context.inputs;
  const called = call.kind === "module" ? project.called(call) : undefined;
  if (!called?.found) return [];
  const dirs = new Set(moduleTree(project, called.module).map(({ dir }) => dir));
  const full = fullAddress(holder, call.address) + (iteration ? keyText(iteration) : "");
  return matching(all, full, ({ file }) => dirs.has(dirOf(file)));
}
