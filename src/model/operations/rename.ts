import { replace, type TextEdit } from "../../hcl/edit";
import { parseBody } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { printBlock } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { traversalOf } from "../../hcl/walk";
import { addressOf } from "../declarations";
import { type Layout, layoutOf } from "../document";
import { RESERVED_INPUTS } from "../language/meta-arguments";
import { isJsonFile } from "../module-files";
import { callersOf } from "../module-tree";
import { layersOf } from "../overrides";
import { dirOf } from "../paths";
import type { Block, BlockKind, Reference } from "../types";
import { appendText, fileFor } from "./append";
import { finishWith, sequence } from "./apply";
import { renameKey } from "./arguments";
import { cutOut } from "./delete-blocks";
import { renameDeclaration, renameMention } from "./renaming";
import { findEditable, rewriteBlocks } from "./rewrite";
import { type BlockTarget, type Context, type Operation, type Refusal, refuse } from "./types";

type Change = readonly [Block, readonly TextEdit[]];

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

/**
 * Renames a block, with every reference to it. A variable is renamed in `.tfvars` files and in
 * callers too, and an output wherever a caller reads it.
 */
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
    const isFirst = module.byAddress.get(block.address) === block;
    if (!isFirst)
      return sequence(
        label,
        (next) => rewriteBlocks(next, label, declarations),
        finishWith({ select: [address] }),
      )(context);

    const recordsMove = moved && hasState(block);
    const undone = module.blocks.filter(
      (other) => movedEnd(other, "from") === address && movedEnd(other, "to") === block.address,
    );
    const mentions = module.blocks.map(
      (other): Change => [
        other,
        other.references
          .filter((reference) => follows(other, reference, block, recordsMove) && !undone.includes(other))
          .map((reference) => renameMention(reference, block.name, name)),
      ],
    );
    const layout = document.layouts.has(module.dir)
      ? renameInLayout(layoutOf(document, module.dir), block.address, address)
      : undefined;
    return sequence(
      label,
      (next) => rewriteBlocks(next, label, [...declarations, ...mentions, ...inCallers(next, block, name)]),
      ...inVariableFiles(context, block, name),
      (next) => cutOut(next.module.blocks.filter(({ id }) => undone.some((other) => other.id === id)))(next),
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

function whyNot({ module }: Context, block: Block, name: string, address: string): Refusal | undefined {
  if (!canRename(block)) return refuse(`${block.address} has no name to change.`);
  if (!isIdentifier(name))
    return refuse(
      "A name starts with a letter or an underscore, and holds only letters, digits, underscores and hyphens.",
    );
  if (block.kind === "variable" && RESERVED_INPUTS.has(name))
    return refuse(`Terraform reserves "${name}", so a variable can't have that name.`);
  if (module.byAddress.has(address)) return refuse(`There is already a ${address}.`);
  const unread = module.files.find((file) =>
    file.syntax.segments.some((segment) => segment.error && segment.text.includes(`.${block.name}`)),
  );
  return (
    unread &&
    refuse(`${unread.path} has a syntax error, and may refer to ${block.address} there. Fix that first.`)
  );
}

/** The address at one end of a `moved` block, if it has no instance key or child. */
function movedEnd(block: Block, end: "from" | "to"): string | undefined {
  const reference = block.kind === "moved" ? block.references.find(({ path }) => path[0] === end) : undefined;
  return reference?.span.end === reference?.expression.end ? reference?.address : undefined;
}

function follows(holder: Block, reference: Reference, renamed: Block, recordsMove: boolean): boolean {
  if (reference.address !== renamed.address) return false;
  if (reference.role !== "address" || holder.kind === "import") return true;
  // Earlier moves are history: a new one is chained to them. Without one they lead to the new name.
  return !recordsMove && reference.path[0] === "to";
}

function inCallers({ project, module }: Context, block: Block, name: string): Change[] {
  if (block.kind !== "variable" && block.kind !== "output") return [];
  return callersOf(project, module).flatMap((call): Change[] => {
    if (block.kind === "variable") {
      const argument = attributeOf(call.body, block.name);
      return argument
        ? [[call, [replace({ start: argument.start, end: argument.start + block.name.length }, name)]]]
        : [];
    }
    return project.module(dirOf(call.file)).blocks.map((reader) => [
      reader,
      reader.references.flatMap(({ address, attribute, expression, role }) => {
        const step =
          address === call.address && attribute === block.name && role === "value"
            ? traversalOf(expression).steps.filter(({ kind }) => kind === "member")[1]
            : undefined;
        return step ? [renameMention({ span: step }, block.name, name)] : [];
      }),
    ]);
  });
}

function inVariableFiles({ module, document }: Context, block: Block, name: string): Operation[] {
  if (block.kind !== "variable") return [];
  return module.variableFiles.flatMap((path) => {
    const text = document.files.get(path) ?? "";
    if (!isJsonFile(path))
      return attributeOf(parseBody(text).body, block.name)
        ? [renameKey({ variableFile: path }, [block.name], name)]
        : [];
    return text.includes(`"${block.name}"`)
      ? [finishWith({ notice: `${path} is JSON, so it still uses the name ${block.name}.` })]
      : [];
  });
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
