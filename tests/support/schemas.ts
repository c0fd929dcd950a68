import type { BlockSchema } from "../../src/schema/types";

/** Whether a dotted name leads to something that can be set. */
export function hasArgument(block: BlockSchema, [name, ...rest]: string[]): boolean {
  const attribute = block.attributes.get(name!);
  const inner = block.blocks.get(name!)?.block ?? attribute?.nested?.block;
  if (rest.length === 0) return !!(inner || attribute?.optional || attribute?.required);
  return inner ? hasArgument(inner, rest) : attribute?.type[0] === "map";
}
