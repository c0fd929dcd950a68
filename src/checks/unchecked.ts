import { pushTo } from "../terraform/cache";
import { sourceOf } from "../terraform/module-calls";
import { callChains } from "../terraform/module-tree";
import { schemaOf } from "../terraform/providers/lookup";
import type { CheckContext } from "./context/block-info";
import { scopedDataIn } from "../terraform/language/scoped-data";

/** Blocks whose arguments could not be checked, for one reason. */
export interface Unchecked {
  readonly kind: "provider" | "module";
  /** The source of the provider that has no schema, or of the module that is not installed. */
  readonly source: string;
  readonly addresses: readonly string[];
}

/** The first context is the top module's, and the others are of modules that it calls. */
export function uncheckedIn(contexts: readonly CheckContext[]): Unchecked[] {
  const missing = { provider: new Map<string, string[]>(), module: new Map<string, string[]>() };
  const chains = contexts[0] && callChains(contexts[0].project, contexts[0].module);
  for (const { project, module, schemas, root } of contexts) {
    const prefix = (chains?.get(module) ?? []).map(({ address }) => `${address}.`).join("");
    for (const block of [...module.byAddress.values(), ...scopedDataIn(module)]) {
      const address = prefix + block.address;
      const lookup = schemaOf(project, module, block, schemas, root);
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
