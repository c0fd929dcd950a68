import { containerOf } from "../../cloud/container-table";
import { pushTo } from "../../terraform/cache";
import { isMergedOverride } from "../../terraform/graph/edges";
import type { Block, BlockId } from "../../terraform/types";
import { BOX } from "./box";
import { CARD, cardOf, summaryHeight } from "./card";
import { ancestryIds } from "./containment";
import { layerOf } from "./layers";
import { isInnerId } from "./members";
import { focusedBlocks } from "./related";
import type { Structure } from "./structure";
import type { Diagram, DiagramNode, ViewOptions, NodeId } from "./types";

function fileNodeId(path: string): NodeId {
  return `file:${path}`;
}

/** Whether a block is out of sight unless it is revealed: it is auxiliary, has no instance, or its layer is off. */
export function isHiddenUnlessRevealed(
  { module, owners, absent }: Structure,
  view: ViewOptions,
  id: BlockId,
): boolean {
  const block = module.byId.get(id);
  const layer = block && layerOf(block);
  return (
    owners.has(id) ||
    (absent.has(id) && !view.absent) ||
    (layer !== undefined && layer !== "infrastructure" && !view[layer])
  );
}

function blocksInView(structure: Structure, view: ViewOptions): Block[] {
  const { module, owners, parents, cycles } = structure;
  const focused =
    view.focus &&
    new Set([...focusedBlocks(structure, view.focus)].flatMap((id) => ancestryIds(parents, id)));
  return structure.blocks.blocks.filter((block) => {
    if (isMergedOverride(module, block)) return false;
    if (focused && !focused.has(block.id) && !focused.has(owners.get(block.id) ?? block.id)) return false;
    if (view.revealed.has(block.id) || cycles.has(block.id)) return true;
    const layer = layerOf(block);
    return (view.absent || !structure.absent.has(block.id)) && (layer === "infrastructure" || view[layer]);
  });
}

/** The tree of what is in view, before boxes collapse. The top level is listed under `undefined`. */
interface Tree {
  readonly children: Map<NodeId | undefined, NodeId[]>;
  readonly auxiliaries: Map<BlockId, BlockId[]>;
  readonly folded: Map<BlockId, BlockId[]>;
}

function treeOf(structure: Structure, view: ViewOptions): Tree {
  const tree: Tree = { children: new Map(), auxiliaries: new Map(), folded: new Map() };
  const blocks = blocksInView(structure, view);
  const inView = new Set(blocks.map(({ id }) => id));
  const boxOf = (id: BlockId): NodeId | undefined =>
    ancestryIds(structure.parents, structure.parents.get(id)).find((box) => inView.has(box));
  for (const { id, file } of blocks) {
    const owner = structure.owners.get(id);
    const owned = owner !== undefined && inView.has(owner);
    if (owned) pushTo(tree.auxiliaries, owner, id);
    if (owned && !view.revealed.has(id) && !structure.cycles.has(id)) pushTo(tree.folded, owner, id);
    else if (view.byFile) {
      if (!tree.children.has(fileNodeId(file))) pushTo(tree.children, undefined, fileNodeId(file));
      pushTo(tree.children, fileNodeId(file), id);
    } else pushTo(tree.children, boxOf(owned ? owner : id), id);
  }
  return tree;
}

function descendantsOf(tree: Tree, id: NodeId): BlockId[] {
  const children = tree.children.get(id) ?? [];
  return [
    ...(tree.folded.get(id) ?? []),
    ...children.flatMap((child) => [child, ...descendantsOf(tree, child)]),
  ];
}

function keysOf(blocks: readonly Block[]): Map<BlockId, string> {
  const seen = new Map<string, number>();
  return new Map(
    blocks.map(({ id, address }) => {
      const count = (seen.get(address) ?? 0) + 1;
      seen.set(address, count);
      return [id, count > 1 ? `${address} (${count})` : address];
    }),
  );
}

function sizeOf(
  shape: DiagramNode["shape"],
  block: Block | undefined,
  hasAuxiliaries: boolean,
  summaryRows = 0,
): [number, number] {
  if (shape === "box") return [BOX.width, BOX.height];
  if (shape === "collapsed" || !block) return [BOX.width, BOX.header + CARD.footer];
  return [CARD.width, cardOf(block).height + summaryHeight(summaryRows) + (hasAuxiliaries ? CARD.footer : 0)];
}

export function nodesOf(
  structure: Structure,
  view: ViewOptions,
  collapsed: ReadonlySet<string>,
): Pick<Diagram, "nodes" | "roots" | "shownAs"> {
  const tree = treeOf(structure, view);
  const keys = keysOf(structure.blocks.blocks.filter((block) => !isMergedOverride(structure.module, block)));
  const nodes = new Map<NodeId, DiagramNode>();
  const shownAs = new Map<BlockId, NodeId>();
  const add = (id: NodeId, parent: NodeId | undefined, depth: number): void => {
    const block = structure.blocks.byId.get(id);
    const call = structure.calls.get(id);
    const key = keys.get(id) ?? id;
    // An empty network is a box to drop into; one that is only looked up is not, until something is in it.
    const isBox = tree.children.has(id) || (!view.byFile && block?.kind === "resource" && containerOf(block));
    const shape = isBox ? (collapsed.has(key) && !call ? "collapsed" : "box") : "card";
    const children = shape === "box" ? (tree.children.get(id) ?? []) : [];
    const hidden = shape === "collapsed" ? descendantsOf(tree, id) : (tree.folded.get(id) ?? []);
    const auxiliaries = tree.auxiliaries.get(id) ?? [];
    const [width, height] = sizeOf(shape, block, auxiliaries.length > 0, call?.summaryRows);
    const file = block ? undefined : id.slice(fileNodeId("").length);
    const inCycle = [id, ...hidden].some((member) => structure.cycles.has(member));
    nodes.set(id, {
      id,
      key,
      shape,
      file,
      inner: structure.inner.get(id),
      call,
      parent,
      children,
      depth,
      auxiliaries,
      hidden,
      width,
      height,
      inCycle,
    });
    for (const member of [id, ...hidden]) shownAs.set(member, id);
    for (const child of children) add(child, id, depth + 1);
  };
  const roots = tree.children.get(undefined) ?? [];
  for (const root of roots) add(root, undefined, 0);
  for (const [address, overrides] of structure.module.overrides) {
    const node = shownAs.get(structure.module.byAddress.get(address)?.id ?? "");
    if (node !== undefined) for (const { id } of overrides) shownAs.set(id, node);
  }
  return { nodes, roots, shownAs };
}

/** The node itself, then the boxes around it from the inside out. */
export function ancestry(nodes: Diagram["nodes"], id: NodeId | undefined): DiagramNode[] {
  const node = id === undefined ? undefined : nodes.get(id);
  return node ? [node, ...ancestry(nodes, node.parent)] : [];
}

/** The node itself, then everything in it. */
export function subtree(nodes: Diagram["nodes"], id: NodeId): NodeId[] {
  return [id, ...(nodes.get(id)?.children ?? []).flatMap((child) => subtree(nodes, child))];
}

/** The module's blocks that are out of sight in the nodes of some blocks, other than those blocks themselves. */
export function hiddenIn({ nodes }: Diagram, ids: readonly BlockId[]): BlockId[] {
  const given = new Set(ids);
  return ids.flatMap((id) => nodes.get(id)?.hidden ?? []).filter((id) => !given.has(id) && !isInnerId(id));
}
