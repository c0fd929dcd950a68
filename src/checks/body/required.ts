import { memoize } from "../../terraform/cache";
import type { BodySchema } from "../../terraform/language/types";
import type { BodyCheck, Site } from "../context/block-context";
import type { BodyNode } from "../context/decode";

const requiredNames = memoize((schema: BodySchema) =>
  [...schema.attributes].flatMap(([name, { required }]) => (required ? [name] : [])),
);

/** Another layer of an overridden block answers for this name. */
export function isSetElsewhere(name: string, node: BodyNode, { block, elsewhere }: Site): boolean {
  return node.path.length === 0 && (block.override || elsewhere.has(name));
}

export const checkRequired: BodyCheck = (node, site) =>
  requiredNames(node.schema).flatMap((name) => {
    if (node.byName.has(name) || isSetElsewhere(name, node, site)) return [];
    if (node.children.some((child) => child.name === name)) return [];
    const asBlocks = node.schema.attributes.get(name)?.nested?.asBlocks;
    return {
      stage: node.asBlocks ? "provider" : "decode",
      summary: "Missing required argument",
      detail: `The argument "${name}" is required.`,
      span: node.header,
      path: [...node.path, name],
      basis: node.provided ? "schema" : undefined,
      remedies: asBlocks
        ? [{ kind: "add-block", title: `Add ${name}`, parent: node.path, type: name }]
        : undefined,
    };
  });
