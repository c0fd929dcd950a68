import { isCalled } from "../context/queries";
import { ONLY_AT_PLAN } from "../diagnostics/finding";
import { isSurelySensitive } from "../context/sensitivity";
import type { BodyCheck } from "../context/block-context";
import { argumentNamed } from "../context/decode";

/** A root module's output must say so if it gives away something sensitive. */
export const checkOutput: BodyCheck = (root, { block, query, setElsewhere }) => {
  const value = block.kind === "output" ? argumentNamed(root, "value") : undefined;
  const marked = argumentNamed(root, "sensitive")?.result.value;
  const unmarked = marked ? marked.kind === "bool" && !marked.value : !setElsewhere.has("sensitive");
  if (!value || !unmarked) return [];
  const isSensitive = (inResources: boolean): boolean =>
    isSurelySensitive(value.attribute.value, { query, inParts: true, inResources });
  if (!isSensitive(true) || query(isCalled)) return [];
  return [
    {
      ...(isSensitive(false) ? { stage: "evaluate" } : { stage: "warning", note: ONLY_AT_PLAN }),
      code: "output/sensitive",
      summary: "Output refers to sensitive values",
      detail: `The value of "${block.name}" is sensitive, so the output must have sensitive = true.`,
      span: root.header,
      path: ["sensitive"],
      fixes: [{ kind: "set", title: "Mark it as sensitive", path: ["sensitive"], source: "true" }],
    },
  ];
};
