import { useMemo } from "react";
import type { Unchecked } from "../../checks/unchecked";
import { missingSchemasUnder } from "../../terraform/providers/lookup";
import { counted, listed } from "../../terraform/wording";
import { useCheckStatus, useDiagnostics } from "../state/diagnostics";
import { useSchemaStatus } from "../state/schemas";

export interface Coverage {
  /** `partial` means that finding nothing doesn't show that nothing is wrong. */
  readonly state: "checking" | "failed" | "partial" | "complete";
  /** For `partial` and `failed`: what was left out, and why. */
  readonly notChecked?: string;
}

function describe(unchecked: readonly Unchecked[]): string {
  const blocks = counted(unchecked.flatMap(({ addresses }) => addresses).length, "block");
  const sources = listed(unchecked.map(({ source }) => source));
  return `Not checked: the arguments of ${blocks}, for lack of the schema or code of ${sources}.`;
}

/** How much of the configuration the checks covered. It is computed when they finish, not on each keystroke. */
export function useCoverage(): Coverage {
  const { module, checked, unchecked, failure } = useDiagnostics();
  const isLate = useCheckStatus((status) => status === "late");
  const schemasFailed = useSchemaStatus((status) => status.failure !== undefined);
  return useMemo(() => {
    if (failure !== undefined) return { state: "failed", notChecked: `The checks couldn't run. ${failure}` };
    if (!module || isLate) return { state: "checking" };
    if (checked && missingSchemasUnder(checked.project, checked.root, checked.schemas).length > 0) {
      return schemasFailed
        ? { state: "partial", notChecked: "Blocks whose schema didn't load are not checked." }
        : { state: "checking" };
    }
    return unchecked.length === 0
      ? { state: "complete" }
      : { state: "partial", notChecked: describe(unchecked) };
  }, [module, checked, unchecked, failure, isLate, schemasFailed]);
}
