import type { Expression, Path } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import { followPath } from "../../hcl/path";
import { describePath } from "../../terraform/values/convert";
import type { Mismatch } from "../../terraform/values/fault";
import type { Finding } from "../diagnostics/finding";
import type { ArgumentNode } from "../context/decode";

/** The part of an argument's expression that gives a part of its value, as near as can be told. */
export function locationOfPart(
  { attribute, path }: Pick<ArgumentNode, "attribute" | "path">,
  inner: Path,
): Pick<Finding, "span" | "path"> {
  const { place, rest } = followPath({ ...attribute, items: [attribute] }, [attribute.name, ...inner]);
  const { start, end } = "value" in place ? place.value : attribute.value;
  return { span: { start, end }, path: [...path, ...inner.slice(0, inner.length - rest.length)] };
}

/** Splits lists and maps that are written out, so that a finding lands on the item at fault. */
export function writtenParts(value: Expression, path: Path): (readonly [Expression, Path])[] {
  if (value.kind === "tuple") return value.items.flatMap((item, i) => writtenParts(item, [...path, i]));
  if (value.kind !== "object") return [[value, path]];
  return value.items.flatMap((item) => {
    const key = keyOf(item);
    return key === undefined
      ? [[item.key, path] as const, [item.value, path] as const]
      : writtenParts(item.value, [...path, key]);
  });
}

export function describeMismatch(name: string, { path, reason }: Mismatch): string {
  return `"${describePath(name, path)}" ${reason}.`;
}

/** A message about a sensitive value could give it away. */
export function faultFindings({ result, attribute, path }: ArgumentNode): Finding[] {
  const { fault, sensitive } = result;
  if (!fault) return [];
  const detail = sensitive ? "This fails for a sensitive value, which is not shown." : fault.detail;
  const { start, end } = fault.span ?? attribute.value;
  const [, at = path] =
    writtenParts(attribute.value, path).find(([part]) => part.start <= start && end <= part.end) ?? [];
  return [
    { stage: "evaluate", code: fault.code, summary: fault.summary, detail, span: { start, end }, path: at },
  ];
}
