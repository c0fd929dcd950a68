import type { Point, Position } from "../../document";
import { sequence } from "../../operations/apply";
import { findBlock } from "../../operations/rewrite";
import type { Context, Operation, Refusal } from "../../operations/types";
import type { Block } from "../../types";
import { positionIn, snapshot } from "../arrangement";
import { BOX } from "../box";
import { CARD, cardOf } from "../card";
import { containerOf } from "../container-table";
import { freeSpots } from "../free-spots";
import { type Rect, rectAt, shifted } from "../geometry";
import { ancestry } from "../nodes";
import { nodesIn, rectOf, type Scene } from "../scene";
import type { DiagramNode, NodeId } from "../types";
import { changeLayout } from "./layout";
import { type Entry, putInBox } from "./put-in-box";

const LANDING_GAP = 24;

/** Nodes and notes that are dragged together. */
export interface Move {
  readonly ids: readonly NodeId[];
  readonly notes: readonly string[];
  readonly by: Point;
  /** The innermost box under the pointer, other than those that are moving. */
  readonly over: NodeId | undefined;
}

/** The moved nodes, without those that a moved box takes along anyway. */
export function outermost({ diagram }: Scene, ids: readonly NodeId[]): DiagramNode[] {
  const moved = new Set(ids);
  return ids.flatMap((id) => {
    const [node, ...boxes] = ancestry(diagram.nodes, id);
    return node && !boxes.some((box) => moved.has(box.id)) ? [node] : [];
  });
}

function boxesAround({ module }: Context, scene: Scene, id: NodeId | undefined): Block[] {
  return ancestry(scene.diagram.nodes, id).flatMap((node) => module.byId.get(node.id) ?? []);
}

/** The box that a node would enter. Over a box that it is in already, or over none, it only moves. */
export function entryOf(
  context: Context,
  scene: Scene,
  node: DiagramNode,
  over: NodeId | undefined,
): Entry | Refusal | undefined {
  const block = context.module.byId.get(node.id);
  const own = boxesAround(context, scene, node.parent);
  const under = boxesAround(context, scene, over);
  if (!block || under.every((box) => own.includes(box))) return undefined;
  const entry = putInBox(context, block, under);
  return entry?.kind === "entry" && own.includes(entry.box) ? undefined : entry;
}

/**
 * Stores the place of a node that arrives in a box or on the canvas: under the box's header, and clear of what
 * is there. In a collapsed box there is nothing to go by, so it is placed when that opens.
 */
function land(
  positions: Map<string, Position>,
  scene: Scene,
  key: string,
  rect: Rect,
  box: NodeId | undefined,
): void {
  const node = scene.diagram.nodes.get(box ?? "");
  if (node?.shape === "collapsed") return void positions.delete(key);
  const first = node && shifted(rectOf(scene, node.id), { x: BOX.padding, y: BOX.header + BOX.gap });
  const corner = first && node.children.length === 0 ? first : rect;
  const wanted = rectAt(
    Math.max(corner.x, first?.x ?? -Infinity),
    Math.max(corner.y, first?.y ?? -Infinity),
    rect,
  );
  const siblingsIn = (area: Rect): Rect[] =>
    nodesIn(scene, area).flatMap(({ id, parent }) => (parent === box ? [rectOf(scene, id)] : []));
  const [spot = wanted] = freeSpots(wanted, siblingsIn, { most: 1, gap: LANDING_GAP });
  positions.set(key, positionIn(scene, box, spot));
}

/** Stores the new positions, with those of everything else, and rewrites the references of what changed box. */
export function moveNodes(scene: Scene, move: Move): Operation {
  return (context) => {
    const nodes = outermost(scene, move.ids);
    const entries = nodes.map((node) => entryOf(context, scene, node, move.over));
    const refusal = entries.find((entry) => entry?.kind === "refusal");
    if (refusal) return refusal;
    const entered = entries.map((entry) => (entry?.kind === "entry" ? entry : undefined));
    const store = changeLayout("", (layout) => {
      const positions = nodes.length > 0 ? snapshot(scene, layout.positions) : new Map(layout.positions);
      for (const [index, node] of nodes.entries()) {
        const box = entered[index]?.box.id;
        const rect = shifted(rectOf(scene, node.id), move.by);
        if (box !== undefined && nodes.length === 1) land(positions, scene, node.key, rect, box);
        else positions.set(node.key, positionIn(scene, box ?? node.parent, rect));
      }
      return {
        positions,
        notes: layout.notes.map((note) => (move.notes.includes(note.id) ? shifted(note, move.by) : note)),
      };
    });
    const what = nodes.length === 1 && move.notes.length === 0 ? nodes[0]?.key : "selection";
    const box = entered.find(Boolean)?.box;
    const steps = entered.flatMap((entry) => entry?.operation ?? []);
    return sequence(box ? `Move ${what} into ${box.address}` : `Move ${what}`, ...steps, store)(context);
  };
}

/** Gives a block that was just added the place where it was dropped, and puts it in the box that is there. */
export function placeDropped(
  scene: Scene,
  address: string,
  point: Point,
  over: NodeId | undefined,
): Operation {
  return (context) => {
    const block = findBlock(context, address);
    if (block.kind === "refusal") return block;
    const entry = putInBox(context, block, boxesAround(context, scene, over));
    if (entry?.kind === "refusal") return entry;
    const store = changeLayout("", (layout) => {
      const positions = snapshot(scene, layout.positions);
      const size = containerOf(block) ? BOX : { width: CARD.width, height: cardOf(block).height };
      land(positions, scene, address, rectAt(point.x, point.y, size), entry?.box.id);
      return { positions };
    });
    return sequence("", ...(entry ? [entry.operation] : []), store)(context);
  };
}
