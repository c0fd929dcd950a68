import { memoize } from "../../terraform/cache";
import type { BodySchema } from "../../terraform/language/types";
import type { BodyCheck, BlockContext } from "../context/block-context";
import type { BodyNode } from "../context/decode";

const requiredNames = memoize((schema: BodySchema) =>
  [...schema.attributes].flatMap(([name, { required }]) => (required ? [name] : [])),
);

/** The block is merged with an override, or is one, so another block may set this name. */
export function isSetElsewhere(name: string, node: BodyNode, { block, setElsewhere }: BlockContext): boolean {
  return node.path.length === 0 && (block.override || setElsewhere.has(name));
}

export const checkRequired: BodyCheck = (node, context) =>
  requiredNames(node.schema).flatMap((name) => {
    if (node.byName.has(name) || isSetElsewhere(name, node, context)) return [];
    if (node.children.some((child) => child.name === name)) return [];
    const asBlocks = node.schema.attributes.get(name)?.nested?.asBlocks;
    return {
      stage: node.asBlocks ? "provider" : "decode",
      code: "argument/missing",
      summary: "Missing required argument",
      detail: `The argument "${name}" is required.`,
      span: node.header,
      path: [...node.path, name],
      basis: node.provided ? "schema" : undefined,
      fixes: asBlocks
        ? [{ kind: "add-block", title: `Add ${name}`, parent: node.path, type: name }]
        : undefined,
    };
  });
