// Terraform destroys and recreates a renamed resource or module unless a `moved` block records the rename. Until
// the user adds one or declines, the rename is kept in the module's layout, so that it is undone and stored with it.
import { type Document, type Layout, layoutOf } from "../../io/document";
import { addressOf } from "../../terraform/declarations";
import { blocksLeaving, hasState, isMoveDestination, leadsTo } from "../../terraform/moves";
import type { Block, Module, Project } from "../../terraform/types";
import { transaction } from "./apply";
import type { Operation } from "./types";

export interface PendingMove {
  /** The module's folder. */
  readonly dir: string;
  /** The address under which Terraform's state may hold the object. */
  readonly from: string;
  readonly block: Block;
  /** Another block has the old address now, so Terraform allows no `moved` block from it. */
  readonly isAddressReused: boolean;
}

/** An override that is left without a block declares nothing. */
function isDeclared(module: Module, address: string): boolean {
  return module.byAddress.get(address)?.override === false;
}

function isRecorded(module: Module, from: string, to: string): boolean {
  return blocksLeaving(module, from).some((block) => block.kind === "removed" || leadsTo(module, block, to));
}

export function nameIn(address: string): string {
  return address.slice(address.lastIndexOf(".") + 1);
}

/** The blocks whose address an edit changed, before and after. */
function readdressed(before: Module, after: Module): [Block, Block][] {
  if (before.outline === after.outline) return [];
  const unchanged = new Set(before.files);
  return after.files
    .flatMap((file) => (unchanged.has(file) ? [] : file.blocks))
    .flatMap((block): [Block, Block][] => {
      const old = before.byId.get(block.id);
      return old && old.address !== block.address && !old.override ? [[old, block]] : [];
    });
}

/**
 * The layout after an edit of any kind, typing included, or the same object if no pending move changes.
 * `wasSaved` says whether Terraform may have seen an address.
 */
export function trackRenames(
  layout: Layout,
  before: Module,
  after: Module,
  wasSaved: (address: string) => boolean,
): Layout {
  const old = [...(layout.pendingMoves ?? [])];
  let moves = old;
  for (const [was, is] of readdressed(before, after)) {
    // While a name is typed it may pass through another block's. The newest entry is then the typed one's.
    const continued = moves.findLast(([, to]) => to === was.address);
    const starts =
      !isDeclared(after, was.address) &&
      hasState(was) &&
      (is.type === was.type || is.name === "") &&
      !moves.some(([from]) => from === was.address) &&
      (wasSaved(was.address) || isMoveDestination(after, was.address));
    if (continued) moves = [...moves.filter((move) => move !== continued), [continued[0], is.address]];
    else if (starts) moves = [...moves, [was.address, is.address]];
  }
  moves = moves.filter(([from, to]) => from !== to && !isRecorded(after, from, to));
  const isSame = moves.length === old.length && moves.every((move, index) => move === old[index]);
  return isSame ? layout : { ...layout, pendingMoves: new Map(moves) };
}

/** The renames in any module of the project that still need an answer. */
export function pendingMovesOf({
  document,
  project,
}: {
  document: Document;
  project: Project;
}): PendingMove[] {
  return [...document.layouts].flatMap(([dir, { pendingMoves = [] }]) =>
    [...pendingMoves].flatMap(([from, to]): PendingMove[] => {
      const module = project.module(dir);
      const block = module.byAddress.get(to);
      const isRename = block && hasState(block) && addressOf(block.kind, block.type, nameIn(from)) === from;
      return isRename && from !== to && !isRecorded(module, from, to)
        ? [{ dir, from, block, isAddressReused: isDeclared(module, from) }]
        : [];
    }),
  );
}

/** What Terraform will do if the move stays unrecorded. */
export function pendingMoveText({ from, block, isAddressReused }: PendingMove): string {
  const consequence = isAddressReused
    ? `Terraform will give the existing object to the block that is now called ${from}, and create this one anew. Rename that block first to record the move.`
    : "Terraform will destroy it and create it again, unless a moved block records the new name.";
  return `${from} was renamed to ${block.address}. If it has been applied, ${consequence}`;
}

/** Answers that no `moved` block is needed. The move's module must be the open one. */
export function dismissMove(from: string): Operation {
  return ({ document, module }) => {
    const layout = layoutOf(document, module.dir);
    const pendingMoves = new Map([...(layout.pendingMoves ?? [])].filter(([other]) => other !== from));
    return transaction(`Dismiss the move of ${from}`, { layout: { ...layout, pendingMoves } });
  };
}
