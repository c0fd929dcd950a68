import { printBlock } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { renameInViews } from "../../io/arrangement";
import { type Layout, layoutOf, outerAddress } from "../../io/document";
import { addressOf } from "../../terraform/declarations";
import { RESERVED_INPUTS } from "../../terraform/language/meta-arguments";
import { isJsonFile } from "../../terraform/module-files";
import { blocksLeaving, hasState, isMoveDestination, leadsTo } from "../../terraform/moves";
import { layersOf } from "../../terraform/overrides";
import type { Block, BlockKind, SourceFile } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { appendText, checkDeclaring, fileFor } from "./append";
import { after, finishWith, sequence, transaction } from "./apply";
import { cutOut } from "./delete-blocks";
import { follows, renameDeclaration, renameMention } from "./name-edits";
import { renameOutside } from "./rename-outside";
import { renameInCallers } from "./rename-in-callers";
import { renameInAssumptions } from "./rename-in-environments";
import { renameInTests } from "./rename-in-tests";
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

const TOFU_ENDING = /\.tofu(\.json)?$/;

export function canRename({ kind, name }: Block): boolean {
  return NAMED_KINDS.has(kind) && name !== "";
}

/** Renames a block, with every reference to it. With `moved`, a `moved` block records the change. */
export function rename(target: BlockTarget, name: string, { moved = false } = {}): Operation {
  return (context) => {
    const block = findEditable(context, target);
    if (block.kind === "refusal") return block;
    const label = `Rename ${block.address}`;
    if (name === block.name) return sequence(label)(context);
    const address = addressOf(block.kind, block.type, name);
    const { module, document } = context;
    // References go to the first block of an address, so a duplicate is renamed alone.
    if (module.byAddress.get(block.address) !== block) {
      const declaration = rewriteBlocks([[block, renameDeclaration(block, name)]]);
      return (
        whyNot(context, block, name) ??
        sequence(label, declaration, finishWith({ select: [address] }))(context)
      );
    }
    const layout = document.layouts.has(module.dir)
      ? renameInLayout(layoutOf(document, module.dir), block.address, address)
      : undefined;
    return sequence(
      label,
      withShadowedFiles(renameInConfiguration(block.address, name, moved)),
      renameInTests(block, name),
      finishWith({
        select: [address],
        layout,
        otherLayouts: renameInCallers(context, block.address, address),
      }),
    )(context);
  };
}

/**
 * OpenTofu reads `a.tofu` where Terraform reads `a.tf`, and both must go on working. So the operation runs
 * a second time, on the project as Terraform sees it, for the files that the first run couldn't see.
 */
function withShadowedFiles(operation: Operation): Operation {
  return (context) => {
    const outcome = operation(context);
    const { files } = context.document;
    const tofuFiles = [...files.keys()].filter((path) => TOFU_ENDING.test(path));
    const shadowed = new Set(tofuFiles.map((path) => path.replace(TOFU_ENDING, ".tf$1")));
    if (outcome.kind === "refusal" || ![...shadowed].some((path) => files.has(path))) return outcome;
    const withoutTofu = transaction("", { files: new Map(tofuFiles.map((path) => [path, null])) });
    const forTerraform = operation(after(context, withoutTofu));
    if (forTerraform.kind === "refusal")
      return refuse(
        `In the .tf files that Terraform reads in place of the .tofu files: ${forTerraform.reason}`,
      );
    const twins = [...forTerraform.files].filter(([path]) => shadowed.has(path) && files.has(path));
    const changed = twins.length > 0 && `Also renamed in ${listed(twins.map(([path]) => path))}.`;
    const notice = [outcome.notice, changed].filter(Boolean).join(" ") || undefined;
    return { ...outcome, files: new Map([...outcome.files, ...twins]), notice };
  };
}

/** Does nothing where there is no block at the address. */
function renameInConfiguration(from: string, name: string, moved: boolean): Operation {
  return (context) => {
    const { module } = context;
    const block = module.byAddress.get(from);
    if (!block) return transaction("");
    const to = addressOf(block.kind, block.type, name);
    const refusal = whyNot(context, block, name);
    if (refusal) return refusal;
    const recordsMove = moved && hasState(block);
    const move = { recordsMove, movesState: recordsMove || isMoveDestination(module, from) };
    const declarations = layersOf(module, block).map(
      (layer): Change => [layer, renameDeclaration(layer, name)],
    );
    // A block that gets an earlier name back no longer moves away from it.
    const undone = blocksLeaving(module, to);
    const mentions = module.blocks
      .filter((other) => !undone.includes(other))
      .map((other): Change => {
        const following = other.references.filter(
          (each) => each.address === from && follows(other, each, move),
        );
        return [other, following.map((reference) => renameMention(reference, block.name, name))];
      });
    return sequence(
      "",
      rewriteBlocks([...declarations, ...mentions]),
      renameOutside(block, name, move),
      cutOut(undone),
      ...(recordsMove ? [addMoved(from, to)] : []),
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

function whyNot({ module }: EditContext, block: Block, name: string): Refusal | undefined {
  const address = addressOf(block.kind, block.type, name);
  if (!canRename(block)) return refuse(`${block.address} has no name to change.`);
  if (!isIdentifier(name))
    return refuse(
      "A name starts with a letter or an underscore, and holds only letters, digits, underscores and hyphens.",
    );
  if (block.kind === "variable" && RESERVED_INPUTS.has(name))
    return refuse(`Terraform reserves "${name}", so a variable can't have that name.`);
  if (module.byAddress.has(address)) return refuse(`There is already a ${address}.`);
  const check = checkDeclaring(module, address);
  if (check) return refuse(`There is already a ${address}, in ${check.address}.`);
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

function renameInLayout(layout: Layout, from: string, to: string): Layout {
  const renamed = (address: string): string =>
    outerAddress(address) === from ? to + address.slice(from.length) : address;
  return {
    ...renameInAssumptions(renameInViews(layout, from, to), from, to),
    positions: new Map(
      [...layout.positions]
        .filter(([address]) => outerAddress(address) !== to)
        .map(([address, position]) => [
          renamed(address),
          position.in === undefined ? position : { ...position, in: renamed(position.in) },
        ]),
    ),
    collapsed: new Set([...layout.collapsed].map(renamed)),
    ...(layout.expanded && { expanded: new Set([...layout.expanded].map(renamed)) }),
  };
}
