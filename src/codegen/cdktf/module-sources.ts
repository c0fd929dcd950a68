// Reports the module calls whose code an export can't copy, or can copy only for the present inputs.
import { computedSource, computedSourceDir } from "../../io/computed-sources";
import { isLocalSource, sourceOf } from "../../terraform/module-calls";
import { callsIn } from "../../terraform/module-tree";
import { effectiveAttribute, effectiveReferences } from "../../terraform/overrides";
import type { Block, Module, Project } from "../../terraform/types";
import { blockProblem, type ExportProblem } from "../problems";
import { FILES_DIR } from "./program";

/** A source such as `"git::…?ref=${var.tag}"` is remote whatever follows. */
function mayBeLocal(module: Module, call: Block): boolean {
  const value = effectiveAttribute(module, call, "source")?.attribute.value;
  const [first] = value?.kind === "template" ? value.parts : [];
  return value !== undefined && (first?.kind !== "text" || /^(\.|$)/.test(first.value));
}

function readsVariable(module: Module, call: Block): boolean {
  const inSource = effectiveReferences(module, call).filter(
    ({ reference }) => reference.path[0] === "source",
  );
  const addresses = new Set(inSource.map(({ reference }) => reference.address));
  for (const address of addresses) {
    const block = module.byAddress.get(address);
    if (block?.kind === "variable") return true;
    for (const { reference } of block ? effectiveReferences(module, block) : [])
      addresses.add(reference.address);
  }
  return false;
}

/** `project` must find the modules of computed sources. */
export function checkModuleSources(
  project: Project,
  root: Module,
  modules: readonly Module[],
): { problems: ExportProblem[]; warnings: ExportProblem[] } {
  const [problems, warnings]: [ExportProblem[], ExportProblem[]] = [[], []];
  for (const module of modules) {
    for (const call of callsIn(module)) {
      const called = project.called(call);
      const written = sourceOf(project, call);
      const source = written ?? computedSource(project, call);
      const report = (list: ExportProblem[], message: string): void =>
        void list.push(blockProblem(project, call, message));
      if (source === undefined && mayBeLocal(module, call))
        report(
          problems,
          `The source of ${call.address} is computed, and its value is not known. If it is a local path, copy that module into ${FILES_DIR} yourself.`,
        );
      else if (!called.found && isLocalSource(source ?? ""))
        report(problems, `The module can't be copied. ${called.reason}`);
      // A caller is likely to give a called module's variable another value than its default.
      else if (computedSourceDir(project, call) !== undefined && readsVariable(module, call))
        report(
          module === root ? warnings : problems,
          `The source of ${call.address} depends on a variable. Only ${source} was copied, so for any other value, copy that module into ${FILES_DIR} yourself.`,
        );
    }
  }
  return { problems, warnings };
}
