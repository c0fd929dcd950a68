import { printBlock } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { type Layout, layoutOf } from "../../io/document";
import { addressOf } from "../../terraform/declarations";
import { RESERVED_INPUTS } from "../../terraform/language/meta-arguments";
import { isJsonFile } from "../../terraform/module-files";
import { blocksLeaving, leadsTo } from "../../terraform/moves";
import { layersOf } from "../../terraform/overrides";
import type { Block, BlockKind, Reference, SourceFile } from "../../terraform/types";
import { appendText, fileFor } from "./append";
import { finishWith, sequence } from "./apply";
import { cutOut } from "./delete-blocks";
import { renameDeclaration, renameMention } from "./name-edits";
import { renameOutside } from "./rename-outside";
import { type Change, findEditable, rewriteBlocks } from "./rewrite";
import { type BlockTarget, type EditContext, type Operation, type Refusal, refuse } from "./types";

const NAMED_KINDS = new Set<BlockKind>([
  "resource",
  "data",
  "ephemeral",
  "module",
  "variable",
  "local",
  "output",
  "check",
  "provider",
]);

export function canRename({ kind, name }: Block): boolean {
  return NAMED_KINDS.has(kind) && name !== "";
}

/** Whether Terraform keeps state under the block's address, so that a rename needs a `moved` block. */
export function hasState({ kind }: Block): boolean {
  return kind === "resource" || kind === "module";
}

/** Renames a block, with every reference to it. With `moved`, a `moved` block records the change. */
export function rename(target: BlockTarget, name: string, { moved = false } = {}): Operation {
  return (context) => {
    const block = findEditable(context, target);
    if (block.kind === "refusal") return block;
    const label = `Rename ${block.address}`;
    if (name === block.name) return sequence(label)(context);
    const address = addressOf(block.kind, block.type, name);
    const refusal = whyNot(context, block, name, address);
    if (refusal) return refusal;

    const { module, document } = context;
    const declarations = layersOf(module, block).map(
      (layer): Change => [layer, renameDeclaration(layer, name)],
    );
    // References go to the first block of an address, so a duplicate is renamed alone.
    if (module.byAddress.get(block.address) !== block)
      return sequence(label, rewriteBlocks(declarations), finishWith({ select: [address] }))(context);

    const recordsMove = moved && hasState(block);
    // A block that gets an earlier name back no longer moves away from it.
    const undone = blocksLeaving(module, address);
    const mentions = module.blocks
      .filter((other) => !undone.includes(other))
      .map((other): Change => {
        const following = other.references.filter((each) => follows(other, each, block, recordsMove));
        return [other, following.map((reference) => renameMention(reference, block.name, name))];
      });
    const layout = document.layouts.has(module.dir)
      ? renameInLayout(layoutOf(document, module.dir), block.address, address)
      : undefined;
    return sequence(
      label,
      rewriteBlocks([...declarations, ...mentions]),
      renameOutside(block, name),
      cutOut(undone),
      ...(recordsMove ? [addMoved(block.address, address)] : []),
      finishWith({ select: [address], layout }),
    )(context);
  };
}

/** Records a rename, so that Terraform moves the object in its state and doesn't replace it. */
function addMoved(from: string, to: string): Operation {
  return (context) => {
    const usual = fileFor({ ...context, targetFile: undefined }, "moved");
    const holdsMoves = context.module.blocks.some((block) => block.kind === "moved" && block.file === usual);
    const file = holdsMoves ? usual : (context.module.byAddress.get(to)?.file ?? usual);
    return sequence(
      `Record the move of ${from}`,
      appendText(file, printBlock("moved", [], [`from = ${from}`, `to = ${to}`])),
    )(context);
  };
}

function whyNot({ module }: EditContext, block: Block, name: string, address: string): Refusal | undefined {
  if (!canRename(block)) return refuse(`${block.address} has no name to change.`);
  if (!isIdentifier(name))
    return refuse(
      "A name starts with a letter or an underscore, and holds only letters, digits, underscores and hyphens.",
    );
  if (block.kind === "variable" && RESERVED_INPUTS.has(name))
    return refuse(`Terraform reserves "${name}", so a variable can't have that name.`);
  if (module.byAddress.has(address)) return refuse(`There is already a ${address}.`);
  const former = blocksLeaving(module, address).find((other) => !leadsTo(module, other, block.address));
  if (former)
    return refuse(
      `A ${former.kind} block in ${former.file} says that ${address} was another object's address.`,
    );
  const unread = module.files.find((file) =>
    unreadTexts(file).some((text) => text.includes(`.${block.name}`)),
  );
  return (
    unread &&
    refuse(`${unread.path} has a syntax error, and may refer to ${block.address} there. Fix that first.`)
  );
}

/** An error costs one block of HCL, but the whole of a JSON file. */
function unreadTexts({ path, text, syntax }: SourceFile): string[] {
  if (isJsonFile(path)) return syntax.errors.length > 0 ? [text] : [];
  return syntax.segments.filter((segment) => segment.error).map((segment) => segment.text);
}

function follows(holder: Block, reference: Reference, renamed: Block, recordsMove: boolean): boolean {
  if (reference.address !== renamed.address) return false;
  if (reference.role !== "address" || holder.kind === "import") return true;
  // Earlier moves are history: a new one is chained to them. Without one they lead to the new name.
  return !recordsMove && reference.path[0] === "to";
}

function renameInLayout(layout: Layout, from: string, to: string): Layout {
  const renamed = (address: string): string => (address === from ? to : address);
  return {
    ...layout,
    positions: new Map(
      [...layout.positions]
        .filter(([address]) => address !== to)
        .map(([address, position]) => [
          renamed(address),
          position.in === from ? { ...position, in: to } : position,
        ]),
    ),
    collapsed: new Set([...layout.collapsed].map(renamed)),
  };
}
