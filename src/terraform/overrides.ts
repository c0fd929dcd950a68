import type { Attribute, Item } from "../hcl/ast";
import { attributeOf, pathNameOf } from "../hcl/path";
import type { Block, Module, Reference } from "./types";

/** A block and the blocks that override it, weakest first. An override itself has only its own text. */
export function layersOf(module: Module, block: Block): readonly Block[] {
  const overrides =
    module.byAddress.get(block.address) === block ? module.overrides.get(block.address) : undefined;
  return overrides ? [block, ...overrides] : [block];
}

/** The argument that counts, and the block whose text holds it. */
export function effectiveAttribute(
  module: Module,
  block: Block,
  name: string,
): { block: Block; attribute: Attribute } | undefined {
  for (const layer of layersOf(module, block).toReversed()) {
    const attribute = attributeOf(layer.body, name);
    if (attribute) return { block: layer, attribute };
  }
  return undefined;
}

/**
 * The references left in a block and its overrides. An argument replaces the one of its name, and a nested
 * block replaces all of its type, except `lifecycle` and `required_providers`, which are merged and so all stay.
 * Terraform ignores an override's `replace_triggered_by`.
 */
export function effectiveReferences(module: Module, block: Block): { block: Block; reference: Reference }[] {
  const layers = layersOf(module, block);
  return layers.flatMap((layer, index) =>
    layer.references
      .filter(({ path }) => !isReplaced(path[0], layers.slice(index + 1)))
      .filter(({ path }) => index === 0 || path[0] !== "lifecycle" || path[2] !== "replace_triggered_by")
      .map((reference) => ({ block: layer, reference })),
  );
}

function nameOf(item: Item): string {
  return item.kind === "attribute" ? item.name : pathNameOf(item);
}

function isReplaced(name: string | number | undefined, later: readonly Block[]): boolean {
  if (name === "lifecycle" || name === "required_providers") return false;
  return later.some((layer) => layer.body.items.some((item) => nameOf(item) === name));
}
