import { pushTo } from "../cache";
import { sourceOf } from "../module-calls";
import { schemaOf } from "../providers/lookup";
import type { CheckContext } from "./setting";

/** Blocks whose arguments could not be checked, for one reason. */
export interface Unchecked {
  readonly kind: "provider" | "module";
  /** The source of the provider or module that is not at hand. */
  readonly source: string;
  readonly addresses: readonly string[];
}

export function uncheckedIn(contexts: readonly CheckContext[]): Unchecked[] {
  const missing = { provider: new Map<string, string[]>(), module: new Map<string, string[]>() };
  for (const { project, module, schemas } of contexts) {
    for (const block of module.byAddress.values()) {
      const lookup = schemaOf(project, module, block, schemas);
      if (lookup.status === "no-provider") pushTo(missing.provider, lookup.provider.source, block.address);
      if (block.kind === "module" && !project.called(block).found) {
        pushTo(missing.module, sourceOf(project, block) ?? block.address, block.address);
      }
    }
  }
  return (["provider", "module"] as const).flatMap((kind) =>
    [...missing[kind]].map(([source, addresses]) => ({ kind, source, addresses })),
  );
}
