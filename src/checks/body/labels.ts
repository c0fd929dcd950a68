import { headerSpan } from "../../terraform/locate";
import type { BodyCheck } from "../context/block-context";
import type { ChildNode } from "../context/decode";
import type { Finding } from "../diagnostics/finding";

function wantedLabels({ syntax, schema }: ChildNode): readonly string[] | undefined {
  if (syntax.type === "dynamic") return ["type"];
  return schema && (schema.labels ?? (schema.nesting === "map" ? ["key"] : []));
}

export function labelCountError(
  type: string,
  given: number,
  wanted: readonly string[],
): Pick<Finding, "code" | "summary" | "detail"> {
  const form = [type, ...wanted.map((label) => `"${label}"`), "{"].join(" ");
  return {
    code: "block/invalid-labels",
    summary: given < wanted.length ? `Missing ${wanted[given]} for ${type}` : `Extraneous label for ${type}`,
    detail: `This block starts with: ${form}`,
  };
}

export const checkLabels: BodyCheck = (node) =>
  node.children.flatMap((child) => {
    const { syntax, path } = child;
    const wanted = wantedLabels(child);
    if (!wanted || wanted.length === syntax.labels.length) return [];
    return [
      {
        stage: "decode",
        ...labelCountError(syntax.type, syntax.labels.length, wanted),
        span: headerSpan({ syntax }),
        path,
      },
    ];
  });
