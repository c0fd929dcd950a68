import { containerOf } from "../../cloud/container-table";
import { indexBlocks } from "../../terraform/outline";
import { layersOf } from "../../terraform/overrides";
import { Preview } from "../../terraform/preview/preview";
import { after, finishWith, sequence } from "../../edit/operations/apply";
import { moveToFile } from "../../edit/operations/move-to-file";
import { type EditContext, type Operation, type Refusal, refuse } from "../../edit/operations/types";
import { stepsTo } from "../../terraform/preview/addresses";
import { followCalls, samplesOf } from "../../terraform/preview/read";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Block, BlockId, Module } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { expandedStructure } from "../blocks/expanded-structure";
import { membersOf } from "../blocks/members";
import { ancestry } from "../blocks/nodes";
import { structureOf } from "../blocks/structure";
import type { Diagram, DiagramNode, NodeId } from "../blocks/types";
import { outermostCall, outputFor } from "../../edit/suggest/call-outputs";
import { conflictNotice } from "./conflict-notice";
import { type Box, type DropResult, putInBox } from "./put-in-box";

/** What a drop over a box does to the text. */
export interface BoxChange {
  readonly kind: "box-change";
  /** The box that takes each node that is put in one. */
  readonly boxes: ReadonlyMap<NodeId, NodeId>;
  readonly edits: readonly Operation[];
}

type NodeInBox = Pick<DiagramNode, "key" | "parent">;

/** The instance of the open module in a context that may be ahead of the page's preview, as within a gesture. */
export function instanceIn(
  { project, module, schemas }: EditContext,
  { instance }: Pick<Diagram, "instance">,
): ModuleInstance {
  const inputs = instance?.context.inputs;
  if (instance && inputs?.project === project) return instance;
  const { root } = new Preview({ dir: module.dir, ...inputs, project, schemas });
  const calls = instance ? stepsTo(instance).map(({ address, key }) => ({ call: address, key })) : [];
  return followCalls(root, calls) ?? root;
}

function boxOf(
  { module }: EditContext,
  { instance: open }: Diagram,
  { id, key, inner }: DiagramNode,
): Box | undefined {
  if (!inner || !open) return module.byId.get(id);
  const [block] = inner.module.layersAt(inner.address);
  const instance = containerOf(block) && samplesOf(inner.module, inner.address)[inner.position ?? 0];
  const call = outermostCall(open, inner.module).call?.address ?? key;
  const inCall = instance && {
    instance,
    call,
    outputFor: (attribute: string) => outputFor(open, instance, attribute),
  };
  return block && inCall && { ...block, id, address: key, inCall };
}

function boxesAround(context: EditContext, diagram: Diagram, id: NodeId | undefined): Box[] {
  return ancestry(diagram.nodes, id).flatMap((node) => boxOf(context, diagram, node) ?? []);
}

/** The box that a block goes into when it is let go over `over`, and how. */
export function dropResultOf(
  context: EditContext,
  diagram: Diagram,
  block: Block,
  over: NodeId | undefined,
): DropResult | Refusal | undefined {
  return putInBox(
    { ...context, instance: instanceIn(context, diagram) },
    block,
    boxesAround(context, diagram, over),
  );
}

/** The outermost box at `over` that a node is not in. */
function foreignBox(
  { nodes }: Diagram,
  { parent }: NodeInBox,
  over: NodeId | undefined,
): DiagramNode | undefined {
  const own = ancestry(nodes, parent);
  return ancestry(nodes, over).findLast((box) => box.file === undefined && !own.includes(box));
}

/** Says why some blocks that are let go over a box stay out of it. */
export function noArgumentReason(
  diagram: Diagram,
  nodes: readonly NodeInBox[],
  over: NodeId | undefined,
): string | undefined {
  const box = nodes[0] && foreignBox(diagram, nodes[0], over);
  const verb = nodes.length === 1 ? "has no argument that puts it" : "have no argument that puts them";
  return box && `${listed(nodes.map(({ key }) => key))} ${verb} in ${box.key}.`;
}

function fileChangeOf(nodes: readonly DiagramNode[], box: NodeId, file: string): BoxChange {
  const leaving = nodes.filter(({ parent }) => parent !== undefined && parent !== box).map(({ id }) => id);
  const edits = leaving.length > 0 ? [moveToFile(leaving, file)] : [];
  return { kind: "box-change", boxes: new Map(leaving.map((id) => [id, box])), edits };
}

/** Over a box that they are in already, or over none, nodes only move. Cards that the box can't take are refused. */
export function boxChangeOf(
  context: EditContext,
  diagram: Diagram,
  nodes: readonly DiagramNode[],
  over: NodeId | undefined,
): BoxChange | Refusal {
  const target = diagram.nodes.get(over ?? "");
  if (target?.file !== undefined) return fileChangeOf(nodes, target.id, target.file);
  const boxes = new Map<NodeId, NodeId>();
  const edits: Operation[] = [];
  const [unfit, reasons]: [DiagramNode[], (string | undefined)[]] = [[], []];
  for (const node of nodes.filter((each) => foreignBox(diagram, each, over))) {
    if (node.inner) {
      if (node.shape === "card")
        reasons.push(`${node.key} is in a called module. Open that module to change it.`);
      continue;
    }
    const block = context.module.byId.get(node.id);
    const result = block && dropResultOf(context, diagram, block, over);
    if (result?.kind === "refusal") return result;
    if (!result || boxesAround(context, diagram, node.parent).some(({ id }) => id === result.box.id))
      unfit.push(node);
    else if (result.isAlreadyIn) reasons.push(`${node.key} already refers to ${result.box.address}.`);
    else {
      boxes.set(node.id, result.box.id);
      edits.push(result.operation);
    }
  }
  // A box that is dragged onto another only makes it give way, which is how boxes are rearranged.
  reasons.push(
    noArgumentReason(
      diagram,
      unfit.filter(({ shape }) => shape === "card"),
      over,
    ),
  );
  const notice = reasons.filter(Boolean).join(" ") || undefined;
  if (notice && boxes.size === 0 && nodes.every(({ shape }) => shape === "card")) return refuse(notice);
  return { kind: "box-change", boxes, edits: [...edits, finishWith({ notice })] };
}

export interface BoxChangeOutcome {
  readonly kind: "outcome";
  /** The box that each of the nodes is drawn in afterwards: a balancer that gains a subnet stays in its network. */
  readonly parents: ReadonlyMap<NodeId, NodeId | undefined>;
  /** The change's edits, and the notices of what they lead to. */
  readonly edits: readonly Operation[];
}

/** Which box a block is in depends only on what it refers to, at any distance, so the rest of a module is left out. */
function partNeededFor(module: Module, boxes: BoxChange["boxes"]): Module {
  const needed = new Set([...boxes].flat().flatMap((id) => module.byId.get(id) ?? []));
  for (const block of needed) {
    for (const layer of layersOf(module, block)) needed.add(layer);
    for (const { address } of block.references) needed.add(module.byAddress.get(address) ?? block);
  }
  const blocks = module.blocks.filter((block) => needed.has(block));
  return { ...module, blocks, ...indexBlocks(blocks, undefined) };
}

/** Tries a change out. That is too slow for each frame of a drag, so it is done at the drop. */
export function outcomeOf(
  context: EditContext,
  diagram: Diagram,
  { boxes, edits }: BoxChange,
): BoxChangeOutcome | Refusal {
  const intoBlocks = [...boxes.values()].some((box) => diagram.nodes.get(box)?.file === undefined);
  if (!intoBlocks) return { kind: "outcome", parents: boxes, edits };
  const transaction = sequence("", ...edits)(context);
  if (transaction.kind === "refusal") return transaction;
  const now = after(context, transaction);
  const [syntax, instance] = [
    structureOf({ ...now, module: partNeededFor(now.module, boxes) }),
    instanceIn(now, diagram),
  ];
  const members = membersOf(syntax, instance, { expanded: diagram.expanded ?? new Set(), withAbsent: false });
  const structure = expandedStructure(syntax, instance, members);
  const parents = new Map(
    [...boxes.keys()].map((id) => [id, structure.parents.get(structure.owners.get(id) ?? id)]),
  );
  const address = (id: BlockId): string | undefined => structure.blocks.byId.get(id)?.address;
  const elsewhere = [...boxes].flatMap(([id, box]) => {
    const parent = parents.get(id);
    const place = parent === undefined ? "outside the boxes" : `in ${address(parent)}`;
    return parent === box
      ? []
      : [
          `${address(id)} now refers to ${address(box)}. It is drawn ${place}, because of what else it refers to.`,
        ];
  });
  const moved = [...boxes.keys()].flatMap((id) => address(id) ?? []);
  const notices = [
    ...elsewhere,
    conflictNotice(context, now, moved, (each) => (each === now ? instance : instanceIn(each, diagram))),
  ].map((notice) => finishWith({ notice }));
  return { kind: "outcome", parents, edits: [() => transaction, ...notices] };
}
