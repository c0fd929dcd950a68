import type { Finding } from "../diagnostics/finding";
import type { BodyCheck } from "../context/block-context";
import { nameSpan } from "../diagnostics/spelling";

export const checkDeprecations: BodyCheck = (node, { block }) => {
  const findings = node.arguments.flatMap(({ name, schema, attribute, path, result }): Finding[] => {
    if (!schema?.deprecated || result.value.kind === "null") return [];
    const detail = `"${name}" is deprecated, and may be gone from a later version.`;
    return [
      {
        stage: "warning",
        code: "argument/deprecated",
        summary: "Deprecated argument",
        detail,
        span: nameSpan(attribute.start, name),
        path,
      },
    ];
  });
  if (!node.schema.deprecated) return findings;
  const isRoot = node.path.length === 0;
  const name = isRoot
    ? block.type
    : node.path.findLast((step) => typeof step === "string" && step !== "content");
  const detail = `"${name}" is deprecated, and may be gone from a later version.`;
  const summary = isRoot ? "Deprecated type" : "Deprecated block";
  return [
    { stage: "warning", code: "block/deprecated", summary, detail, span: node.header, path: node.path },
    ...findings,
  ];
};
