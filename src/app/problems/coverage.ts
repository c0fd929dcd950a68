import { useMemo } from "react";
import { uncheckedIn } from "../../checks/unchecked";
import { fileKind } from "../../terraform/file-kinds";
import { baseName, dirOf } from "../../terraform/paths";
import { missingSchemas } from "../../terraform/providers/lookup";
import { counted, listed } from "../../terraform/wording";
import { useDiagnostics } from "../state/diagnostics";
import { useSchemaStatus } from "../state/schemas";
import { type State, useStore } from "../state/store";
import { useStorage } from "../storage/state/status";

export interface Coverage {
  /** `partial` means that finding nothing doesn't show that nothing is wrong. */
  readonly state: "checking" | "partial" | "complete";
  /** For `partial`: what was left out, and why. */
  readonly notChecked?: string;
}

function coverageOf(
  context: Pick<State, "project" | "module" | "schemas">,
  schemasFailed: boolean,
): Coverage {
  if (missingSchemas(context.project, context.module, context.schemas).length > 0) {
    return schemasFailed
      ? { state: "partial", notChecked: "Blocks whose schema didn't load are not checked." }
      : { state: "checking" };
  }
  const unchecked = uncheckedIn([context]);
  if (unchecked.length === 0) return { state: "complete" };
  const blocks = counted(unchecked.flatMap(({ addresses }) => addresses).length, "block");
  const sources = listed(unchecked.map(({ source }) => source));
  return {
    state: "partial",
    notChecked: `Not checked: the arguments of ${blocks}, for lack of the schema or code of ${sources}.`,
  };
}

/** How much of the configuration the checks covered. It is computed when they finish, not on each keystroke. */
export function useCoverage(): Coverage {
  const { module, failure } = useDiagnostics();
  const schemas = useStore((state) => state.schemas);
  const schemasFailed = useSchemaStatus((status) => status.failure !== undefined);
  const unreadable = useStorage((storage) => storage.unreadable);
  return useMemo(() => {
    if (failure !== undefined) return { state: "partial", notChecked: `The checks couldn't run. ${failure}` };
    if (!module) return { state: "checking" };
    const unread = unreadable.filter(
      ({ path }) => dirOf(path) === module.dir && fileKind(path) === "configuration",
    );
    if (unread.length === 0) return coverageOf({ ...useStore.getState(), schemas }, schemasFailed);
    const names = listed(unread.map(({ path }) => baseName(path)));
    return { state: "partial", notChecked: `Not checked: ${names}, which couldn't be read.` };
  }, [module, failure, schemas, schemasFailed, unreadable]);
}
