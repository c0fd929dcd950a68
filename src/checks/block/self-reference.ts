import { ONLY_AT_PLAN } from "../diagnostics/finding";
import type { BodyCheck } from "../context/block-context";

/** These run once the resource exists, or are not read as values. */
const MAY_NAME_ITSELF = new Set<unknown>(["provisioner", "connection", "lifecycle", "depends_on"]);

export const checkSelfReference: BodyCheck = (root, { block }) => {
  if (!["resource", "data", "ephemeral", "local"].includes(block.kind)) return [];
  const counts = (name: unknown): boolean =>
    [...root.arguments, ...root.children].some((item) => item.name === name);
  return block.references
    .filter(
      ({ address, path }) => address === block.address && !MAY_NAME_ITSELF.has(path[0]) && counts(path[0]),
    )
    .map(({ span, path }) => ({
      ...(block.kind === "local" ? { stage: "load" } : { stage: "warning", note: ONLY_AT_PLAN }),
      code: "reference/self",
      summary: block.kind === "local" ? "Self-referencing local value" : "Self-referential block",
      detail: `${block.address} can't refer to itself.`,
      span,
      path,
    }));
};
