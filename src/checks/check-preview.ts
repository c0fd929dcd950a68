import { pushTo } from "../terraform/cache";
import { dirOf } from "../terraform/paths";
import type { Preview } from "../terraform/preview/preview";
import type { ModuleInstance } from "../terraform/preview/types";
import type { Module } from "../terraform/types";
import { PREVIEW_CHECKS } from "./all-checks";
import { checkInstances } from "./check-instances";
import type { RunQuery } from "./context/query-cache";
import type { Diagnostic } from "./diagnostics/diagnostic";
import { checkExposure } from "./exposure/check-exposure";
import { checkGivenInputs } from "./preview/given-inputs";
import { placeFinding } from "./preview/placement";

/** Of one module's folder. Further ones are nearly always alike. */
const MAX_CHECKED_MODULE_INSTANCES = 100;

/** Of one fault in a called module. The canvas draws at most 12 instances of a block in each of 12 of a call. */
const MAX_INSTANCES_NAMED = 144;

/** A problem of a block in a called module. */
export interface CalledDiagnostic {
  readonly diagnostic: Diagnostic;
  /** The full address of the instance that has it. Without one it is in the text, and so in every instance. */
  readonly instance?: string | undefined;
}

export interface PreviewDiagnostics {
  /** Each problem once, where the user can change it. */
  readonly listed: readonly Diagnostic[];
  /** By folder, for marking cards and code: each also on the block that the value reaches. */
  readonly byDir: ReadonlyMap<string, readonly Diagnostic[]>;
  readonly inCalls: readonly CalledDiagnostic[];
}

function placeKey({ blockId, file, path = [] }: Pick<Diagnostic, "blockId" | "file" | "path">): string {
  return `${blockId ?? file} ${path.join(".")}`;
}

/**
 * What is wrong with the instances that a configuration builds, given its inputs. All of it is warnings, since
 * `terraform validate` passes it. `known` are the diagnostics of the text, which are not repeated.
 */
export function checkPreview(
  preview: Preview,
  queries: ReadonlyMap<Module, RunQuery>,
  known: readonly Diagnostic[],
): PreviewDiagnostics {
  const { project } = preview.inputs;
  const contents = preview.contents();
  const instancesByDir = new Map<string, ModuleInstance[]>();
  for (const module of contents.modules) if (!module.placeholder) pushTo(instancesByDir, module.dir, module);
  const found = [...instancesByDir].flatMap(([dir, instances]) => {
    const module = project.module(dir);
    const query = queries.get(module);
    if (!query) return [];
    return instances
      .slice(0, MAX_CHECKED_MODULE_INSTANCES)
      .flatMap((instance) => checkInstances(instance, module, query));
  });

  const given = checkGivenInputs(preview);
  const reported = new Set(
    [...known, ...given].flatMap((each) => (each.code.endsWith("/deprecated") ? [] : placeKey(each))),
  );
  const listed = [...given];
  const byDir = new Map<string, Diagnostic[]>([[preview.root.dir, [...given]]]);
  const marked = new Set<string>();
  const mark = (diagnostic: Diagnostic, dir: string): boolean => {
    const key = `${placeKey(diagnostic)} ${diagnostic.code}`;
    if (marked.has(key)) return false;
    marked.add(key);
    pushTo(byDir, dir, diagnostic);
    return true;
  };
  const inCalls = new Map<string, CalledDiagnostic[]>();
  for (const each of [...found, ...PREVIEW_CHECKS.flatMap((check) => check(contents))]) {
    if (reported.has(placeKey({ blockId: each.block.id, file: each.block.file, path: each.finding.path })))
      continue;
    const { atUse, atSource } = placeFinding(project, each);
    if (atSource && reported.has(placeKey(atSource))) continue;
    const fault = `${placeKey(atUse)} ${atUse.code}`;
    if (each.module.call && (inCalls.get(fault)?.length ?? 0) < MAX_INSTANCES_NAMED)
      pushTo(inCalls, fault, { diagnostic: atUse, instance: each.address });
    const isNewAtUse = mark(atUse, each.module.dir);
    if (!atSource && isNewAtUse) listed.push(atUse);
    if (atSource && mark(atSource, atSource.blockId ? dirOf(atSource.file) : preview.root.dir))
      listed.push(atSource);
  }
  for (const { listed: warning, atUse, inCalls: instances } of checkExposure(project, contents)) {
    listed.push(warning);
    pushTo(byDir, warning.blockId ? dirOf(warning.file) : preview.root.dir, warning);
    if (warning !== atUse) mark(atUse, dirOf(atUse.file));
    for (const instance of instances.slice(0, MAX_INSTANCES_NAMED))
      pushTo(inCalls, `${placeKey(atUse)} ${atUse.code}`, { diagnostic: atUse, instance });
  }
  return { listed, byDir, inCalls: [...inCalls.values()].flat() };
}
