import { comparePreviews } from "../../src/terraform/changes/compare";
import type { Comparison } from "../../src/terraform/changes/types";
import { isChanged, labelOf } from "../../src/terraform/changes/wording";
import type { PreviewInputs } from "../../src/terraform/preview/types";
import { withSchemas } from "./editing";
import { inputsOf } from "./preview";

type Files = string | Record<string, string>;

export async function inputsFor(files: Files, more: Partial<PreviewInputs> = {}) {
  return inputsOf(await withSchemas(files, more.dir), more);
}

export async function forecast(before: Files, after: Files) {
  return comparePreviews(await inputsFor(before), await inputsFor(after));
}

/** What happens to each instance that doesn't stay as it is: `{ "aws_vpc.a": "replaced" }`. */
export function outcomesOf({ changes }: Pick<Comparison, "changes">) {
  return Object.fromEntries(
    changes
      .filter(isChanged)
      .map((change) => [
        change.address,
        labelOf(change) + (change.previousAddress ? ` from ${change.previousAddress}` : ""),
      ]),
  );
}
