import type { BlockSchema, CtyType, NestedBlockSchema } from "../../schema/types";
import { memoize } from "../cache";

function nestedType({ nesting, block }: NestedBlockSchema): CtyType {
  const type: CtyType = ["object", Object.fromEntries(memberTypes(block))];
  return nesting === "single" || nesting === "group" ? type : [nesting, type];
}

/** The type of each attribute and nested block, as an expression reads them. */
export const memberTypes = memoize(
  (block: BlockSchema): ReadonlyMap<string, CtyType> =>
    new Map([
      ...[...block.attributes].map(([name, { type }]) => [name, type] as const),
      ...[...block.blocks].map(([name, nested]) => [name, nestedType(nested)] as const),
    ]),
);
