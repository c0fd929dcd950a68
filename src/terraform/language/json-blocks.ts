import type { Attribute, BlockSyntax, Body, Expression, Item } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import type { BodySchema } from "./types";

/**
 * JSON doesn't tell a nested block from an argument, so its translation into HCL is a guess. This
 * corrects it by the schema.
 */
export function nativeItems(body: Body, schema: BodySchema): Item[] {
  return body.items.flatMap((item): Item[] => {
    if (item.kind === "block") {
      const isArgument = schema.attributes.has(item.type) && !schema.blocks.has(item.type);
      return isArgument ? [opaqueArgument(item)] : [item];
    }
    const child = schema.blocks.get(item.name);
    if (!child || schema.attributes.has(item.name)) return [item];
    if (child.labels || child.nesting === "map") return [];
    const objects = item.value.kind === "tuple" ? item.value.items : [item.value];
    return objects.flatMap((value) => (value.kind === "object" ? [blockOf(item, value)] : []));
  });
}

function blockOf(
  { name, start, end }: Attribute,
  value: Extract<Expression, { kind: "object" }>,
): BlockSyntax {
  const items = value.items.flatMap((item): Attribute[] => {
    const key = keyOf(item);
    return key === undefined || key === "//" ? [] : [{ ...item, kind: "attribute", name: key }];
  });
  return {
    kind: "block",
    type: name,
    labels: [],
    body: { items, start: value.start, end: value.end },
    start,
    end,
  };
}

/** Outside a splat, its item is simply an unknown value. */
function opaqueArgument({ type, start, end }: BlockSyntax): Attribute {
  return { kind: "attribute", name: type, value: { kind: "splat-item", start, end }, start, end };
}
