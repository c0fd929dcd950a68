import { pushTo } from "../terraform/cache";
import { sourceOf } from "../terraform/module-calls";
import { callsIn } from "../terraform/module-tree";
import { schemaOf } from "../terraform/providers/lookup";
import type { Module } from "../terraform/types";
import type { CheckContext } from "./context/block-info";

/** Blocks whose arguments could not be checked, for one reason. */
export interface Unchecked {
  readonly kind: "provider" | "module";
  /** The source of the provider that has no schema, or of the module that is not installed. */
  readonly source: string;
  readonly addresses: readonly string[];
}

/** What stands before the addresses in each module: `module.a.`, for the first call that leads there. */
function prefixesOf({ project, module: top }: CheckContext): ReadonlyMap<Module, string> {
  const prefixes = new Map([[top, ""]]);
  for (const [module, prefix] of prefixes) {
    for (const call of callsIn(module)) {
      const called = project.called(call);
      if (called.found && !prefixes.has(called.module))
        prefixes.set(called.module, `${prefix}${call.address}.`);
    }
  }
  return prefixes;
}

/** The first context is the top module's, and the others are of modules that it calls. */
export function uncheckedIn(contexts: readonly CheckContext[]): Unchecked[] {
  const missing = { provider: new Map<string, string[]>(), module: new Map<string, string[]>() };
  const prefixes = contexts[0] && prefixesOf(contexts[0]);
  for (const { project, module, schemas } of contexts) {
    for (const block of module.byAddress.values()) {
      const address = (prefixes?.get(module) ?? "") + block.address;
      const lookup = schemaOf(project, module, block, schemas);
      if (lookup.status === "no-provider") pushTo(missing.provider, lookup.provider.source, address);
      if (block.kind === "module" && !project.called(block).found) {
        pushTo(missing.module, sourceOf(project, block) ?? address, address);
      }
    }
  }
  return (["provider", "module"] as const).flatMap((kind) =>
    [...missing[kind]].map(([source, addresses]) => ({ kind, source, addresses })),
  );
}
