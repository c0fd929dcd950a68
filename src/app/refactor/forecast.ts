import { checkConfiguration } from "../../checks/check-configuration";
import { after } from "../../edit/operations/apply";
import { deleteBlocks } from "../../edit/operations/delete-blocks";
import type { EditContext, Transaction } from "../../edit/operations/types";
import { layoutOf } from "../../io/document";
import { comparePreviews } from "../../terraform/changes/compare";
import type { Comparison } from "../../terraform/changes/types";
import type { PreviewInputs } from "../../terraform/preview/types";
import { useEnvironments } from "../environments/state";
import { withSchemasFor } from "../state/schemas";
import { currentPreview } from "../state/preview";

export interface Forecast {
  readonly comparison: Comparison;
  /** What `terraform validate` would say afterwards and doesn't now, as when it comes to see a value that an input hid. */
  readonly newErrors: readonly string[];
}

function errorsIn({ project, dir, schemas }: PreviewInputs): string[] {
  const { diagnostics } = checkConfiguration({ project, root: project.module(dir), schemas });
  return diagnostics.flatMap(({ severity, detail }) => (severity === "error" ? [detail] : []));
}

/** What a refactoring does where the code was applied as it is now. */
export async function forecastOf(
  context: EditContext,
  change: Transaction,
  imported?: { readonly block: string; readonly address: string },
): Promise<Forecast> {
  const { inputs } = currentPreview().preview;
  const without = imported && deleteBlocks([imported.block])(context);
  const before = without?.kind === "transaction" ? after(context, without).project : context.project;
  const { project, document } = after(context, change);
  const schemas = await withSchemasFor(inputs.dir, before, project);
  const plain = { ...inputs, attributes: undefined, schemas };
  // What the user assumes of a moved block is now kept under its new address.
  const moved = layoutOf(document, inputs.dir).environments?.get(
    useEnvironments.getState().current.name,
  )?.assumptions;
  const assumptions = new Map([...(moved ?? []), ...(inputs.assumptions ?? [])]);
  const comparison = comparePreviews({ ...plain, project: before }, { ...plain, project, assumptions });
  const changes = comparison.changes.filter(({ address }) => address === (imported?.address ?? address));
  const errors = errorsIn({ ...plain, project });
  const known = new Set(errors.length > 0 ? errorsIn({ ...plain, project: context.project }) : []);
  return {
    comparison: { ...comparison, changes },
    newErrors: [...new Set(errors)].filter((each) => !known.has(each)),
  };
}
