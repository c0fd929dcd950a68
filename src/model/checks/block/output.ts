import { isCalled } from "../facts";
import { isSurelySensitive } from "../sensitivity";
import type { BodyCheck } from "../site";
import { argumentNamed } from "../tree";

/** A root module's output must say so if it gives away something sensitive. */
export const checkOutput: BodyCheck = (root, { block, ask, elsewhere }) => {
  const value = block.kind === "output" ? argumentNamed(root, "value") : undefined;
  const marked = argumentNamed(root, "sensitive")?.result.value;
  const unmarked = marked ? marked.kind === "bool" && !marked.value : !elsewhere.has("sensitive");
  if (!value || !unmarked || !isSurelySensitive(value.attribute.value, ask, "any part") || ask(isCalled))
    return [];
  return [
    {
      stage: "evaluate",
      summary: "Output refers to sensitive values",
      detail: `The value of "${block.name}" is sensitive, so the output must have sensitive = true.`,
      span: root.header,
      path: ["sensitive"],
      remedies: [{ kind: "set", title: "Mark it as sensitive", path: ["sensitive"], source: "true" }],
    },
  ];
};
