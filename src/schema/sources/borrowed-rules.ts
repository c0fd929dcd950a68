import type { AttributeSchema, BlockSchema, Relation, TypeSchema } from "../types";

function hasMember(block: BlockSchema | undefined, [name = "", ...rest]: readonly string[]): boolean {
  if (rest.length > 0)
    return hasMember((block?.blocks.get(name) ?? block?.attributes.get(name)?.nested)?.block, rest);
  return block !== undefined && (block.attributes.has(name) || block.blocks.has(name));
}

function fits(relation: Relation, block: BlockSchema): boolean {
  const members = "members" in relation ? relation.members : [relation.member, ...relation.others];
  return members.every((member) => hasMember(block, member.split(".")));
}

/** The type of one version, with the rules that were learned from another for the members that both have. */
export function withRulesOf(type: TypeSchema, other: TypeSchema): TypeSchema {
  // Blocks are shared, and some types would have millions of paths if they weren't.
  const merged = new Map<BlockSchema, Map<BlockSchema, BlockSchema>>();

  function mergeAttribute(own: AttributeSchema, learned: AttributeSchema | undefined): AttributeSchema {
    if (own.nested && learned?.nested) {
      const nested = { ...own.nested, block: merge(own.nested.block, learned.nested.block) };
      return { ...own, nested, ...(learned.itemCount && { itemCount: learned.itemCount }) };
    }
    if (!learned || JSON.stringify(own.type) !== JSON.stringify(learned.type)) return own;
    return {
      ...own,
      ...(learned.rules && { rules: learned.rules }),
      ...(learned.itemCount && { itemCount: learned.itemCount }),
    };
  }

  function merge(own: BlockSchema, learned: BlockSchema): BlockSchema {
    const known = merged.get(own) ?? new Map<BlockSchema, BlockSchema>();
    merged.set(own, known);
    const block = known.get(learned) ?? {
      ...own,
      relations: learned.relations?.filter((relation) => fits(relation, own)) ?? [],
      attributes: new Map(
        [...own.attributes].map(([name, each]) => [name, mergeAttribute(each, learned.attributes.get(name))]),
      ),
      blocks: new Map(
        [...own.blocks].map(([name, child]) => {
          const twin = learned.blocks.get(name);
          const required = twin?.learned &&
            child.minItems === 0 && { minItems: twin.minItems, learned: true };
          return [name, twin ? { ...child, ...required, block: merge(child.block, twin.block) } : child];
        }),
      ),
    };
    known.set(learned, block);
    return block;
  }

  return {
    ...type,
    block: merge(type.block, other.block),
    checksPartialValues: other.checksPartialValues ?? false,
    replacement: other.replacement,
    borrowedRules: { from: other.pack, plainBlock: type.block },
  };
}
