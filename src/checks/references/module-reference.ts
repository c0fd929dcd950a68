import type { Path } from "../../hcl/ast";
import type { BlockReference, Use } from "../../terraform/language/traversals";
import type { ReferencedBlock } from "../context/queries";
import type { Finding } from "../diagnostics/finding";
import { didYouMean, nearest, spellingFix } from "../diagnostics/spelling";

/**
 * An output that the module doesn't have. Terraform finds this by evaluating, so it is a warning
 * unless evaluation gets to it.
 */
export function checkModuleReference(
  { address, rest }: BlockReference,
  target: ReferencedBlock,
  use: Use,
  path: Path,
): Finding[] {
  const { outputs, repetition } = target;
  const step = repetition ? (rest[0]?.kind === "member" ? undefined : rest[1]) : rest[0];
  if (!outputs || use.guarded || step?.kind !== "member" || outputs.includes(step.name)) return [];
  const name = { start: step.end - step.name.length, end: step.end };
  const meant = nearest(step.name, outputs);
  const detail = `${address} has no output "${step.name}".${didYouMean(meant)}`;
  return [
    {
      stage: "warning",
      code: "expression/unsupported-attribute",
      summary: "Unsupported attribute",
      detail,
      span: name,
      path,
      fixes: spellingFix(name, meant),
    },
  ];
}
