import { useMemo } from "react";
import { schemaOf } from "../../model/providers/lookup";
import { useFindings } from "../state/findings";
import { useSchemaStatus } from "../state/schemas";
import { type State, useStore } from "../state/store";

interface Coverage {
  /** Blocks whose schema is on its way. */
  readonly waiting: number;
  /** Blocks for which there is no schema to check against. */
  readonly unchecked: number;
  /** The providers and module calls that those come from, as a list in words. */
  readonly lacking: string;
}

function coverageOf({ project, module, schemas }: Pick<State, "project" | "module" | "schemas">): Coverage {
  const lacking: string[] = [];
  let waiting = 0;
  for (const block of module.blocks) {
    const lookup = schemaOf(project, module, block, schemas);
    if (lookup.status === "loading") waiting++;
    else if (lookup.status === "no-provider") lacking.push(lookup.provider.source);
    else if (block.kind === "module" && !project.called(block).found) lacking.push(block.address);
  }
  const names = [...new Set(lacking)];
  const more = names.length > 4 ? [`${names.length - 3} more`] : names.slice(3);
  return {
    waiting,
    unchecked: lacking.length,
    lacking: new Intl.ListFormat("en").format([...names.slice(0, 3), ...more]),
  };
}

export interface Verdict {
  /** `partial` means that finding nothing doesn't show that nothing is wrong. */
  readonly state: "checking" | "partial" | "complete";
  /** For `partial`: what was left out, and why. */
  readonly gap?: string;
}

/** How far the findings can be trusted. It is worked out when they change, not on each keystroke. */
export function useVerdict(): Verdict {
  const { module, failure } = useFindings();
  const schemas = useStore((state) => state.schemas);
  const schemasFailed = useSchemaStatus((status) => status.failure !== undefined);
  return useMemo(() => {
    if (failure !== undefined) return { state: "partial", gap: `The checks couldn't run. ${failure}` };
    if (!module) return { state: "checking" };
    const { project } = useStore.getState();
    const { waiting, unchecked, lacking } = coverageOf({
      project,
      module: project.module(module.dir),
      schemas,
    });
    if (waiting > 0) {
      return schemasFailed
        ? { state: "partial", gap: "Blocks whose schema didn't load are not checked." }
        : { state: "checking" };
    }
    if (unchecked === 0) return { state: "complete" };
    const blocks = unchecked === 1 ? "1 block are" : `${unchecked} blocks are`;
    return {
      state: "partial",
      gap: `The arguments of ${blocks} not checked, for lack of a schema or source for ${lacking}.`,
    };
  }, [module, failure, schemas, schemasFailed]);
}
