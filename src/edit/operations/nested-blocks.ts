import type { Path } from "../../hcl/ast";
import { insertItem } from "../../hcl/edit-body";
import { attributeOf, blocksOf, pathText, resolvePath } from "../../hcl/path";
import { printBlock } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import type { BlockSchema } from "../../schema/types";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import { type SchemaAtPath, schemaAt } from "../../terraform/language/nested";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { Block } from "../../terraform/types";
import { sequence } from "./apply";
import { placeBlock } from "./placement";
import { findBlock, rewrite } from "./rewrite";
import { type BlockTarget, type EditContext, type Operation, refuse } from "./types";

export function schemaAtPath(
  { project, module, schemas }: EditContext,
  block: Block,
  path: Path,
): SchemaAtPath | undefined {
  return schemaAt(
    bodySchemaOf(project, block, typeSchemaOf(project, module, block, schemas)),
    block.body,
    path,
  );
}

/** The nested blocks that a body can't do without, printed, with their own inside them. */
export function requiredBlocks(schema: BlockSchema | undefined): string[] {
  return [...(schema?.blocks ?? [])].flatMap(([type, { minItems, block }]) =>
    Array.from({ length: minItems }, () => printBlock(type, [], requiredBlocks(block))),
  );
}

/** Adds a block after the last of its type. Blocks on the way to `parent` are added if they are missing. */
export function addNestedBlock(
  target: BlockTarget,
  parent: Path,
  type: string,
  { labels = [] }: { readonly labels?: readonly string[] | undefined } = {},
): Operation {
  const label = `Add ${type}`;
  return (context) => {
    const block = findBlock(context, target);
    if (block.kind === "refusal") return block;
    if (resolvePath(block.body, parent)) return addToExisting(block, parent, type, labels)(context);
    const [parentType, position] = parent.slice(-2);
    if (typeof parentType !== "string" || typeof position !== "number")
      return refuse(`${pathText(parent)} is not a block.`);
    const here: Operation = (next) => {
      const grown = findBlock(next, target);
      return grown.kind === "refusal" ? grown : addToExisting(grown, parent, type, labels)(next);
    };
    return sequence(label, addNestedBlock(target, parent.slice(0, -2), parentType), here)(context);
  };
}

function addToExisting(block: Block, parent: Path, type: string, labels: readonly string[]): Operation {
  return (context) =>
    rewrite(context, block.id, `Add ${type}`, ({ source, container }) => {
      const place = resolvePath(block.body, parent);
      if (!place || !("body" in place) || container.kind !== "block")
        return refuse(`${pathText(parent) || block.address} can't hold a block.`);
      if (!isIdentifier(type)) return refuse(`"${type}" is not a valid block name.`);
      if (attributeOf(place.body, type))
        return refuse(`${type} is already set as an argument, so it can't be a block too.`);
      const schema = schemaAtPath(context, block, [...parent, type]);
      const child = schema?.kind === "blocks" ? schema.child : undefined;
      const written = blocksOf(place.body, type).filter((sibling) => sibling.type === type).length;
      if (child && written >= child.maxItems)
        return refuse(
          `No more than ${child.maxItems} ${type} ${child.maxItems === 1 ? "block is" : "blocks are"} allowed.`,
        );
      return insertItem(
        source,
        place.kind === "block" ? place.block : container,
        printBlock(type, labels, requiredBlocks(child?.block)),
        placeBlock(place.body, type),
      );
    });
}
