import { centreOf, difference, encloses, type Rect } from "../../../model/diagram/geometry";
import { noteRect } from "../../../model/diagram/notes";
import { rectOf } from "../../../model/diagram/scene";
import type { DiagramNode } from "../../../model/diagram/types";
import type { Point } from "../../../model/document";
import type { BlockId } from "../../../model/types";
import { enterModule, reveal, select } from "../../state/navigation";
import { selectedBlocks, useStore } from "../../state/store";
import { useBoard } from "../state/board";
import { viewRect } from "../state/camera";
import {
  centreWhenDrawn,
  changeView,
  currentLayout,
  currentSession,
  redraw,
  withoutFollowing,
} from "../state/director";
import { useInteraction } from "../state/interaction";

export function setSelection(blocks: readonly BlockId[], notes: readonly string[] = [], edge?: string): void {
  withoutFollowing(() => select(blocks));
  useInteraction.setState({ selectedNotes: notes, selectedEdge: edge });
  const [only, other] = useStore.getState().selection;
  if (only !== undefined && other === undefined) reveal({ blockId: only, origin: "canvas" });
}

export function selectedNodes(): DiagramNode[] {
  const diagram = useBoard.getState().drawing?.scene.diagram;
  const ids = new Set(useStore.getState().selection.flatMap((id) => diagram?.shownAs.get(id) ?? []));
  return [...ids].flatMap((id) => diagram?.nodes.get(id) ?? []);
}

export function toggled(items: readonly string[], item: string): string[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** Selects what lies wholly in an area, or everything. */
export function selectWithin(area?: Rect): void {
  const inside = (rect: Rect): boolean => !area || encloses(area, rect);
  const rects = [...(useBoard.getState().drawing?.scene.rects ?? [])];
  setSelection(
    rects.filter(([, rect]) => inside(rect)).map(([id]) => id),
    currentLayout()
      .notes.filter((note) => inside(noteRect(note)))
      .map(({ id }) => id),
  );
}

/** Escape clears the selection, and then leaves focus mode. */
export function backOut(): void {
  const { selectedEdge, selectedNotes } = useInteraction.getState();
  if (useStore.getState().selection.length > 0 || selectedEdge !== undefined || selectedNotes.length > 0)
    setSelection([]);
  else if (currentSession().view.focus) changeView({ focus: undefined });
}

/** Selects the nearest node in a direction. With nothing selected, it starts from the middle of the view. */
export function selectTowards(direction: Point): void {
  const scene = useBoard.getState().drawing?.scene;
  if (!scene) return;
  const current = selectedNodes().at(-1);
  // A box counts as being where its title is.
  const anchorOf = ({ id, width }: DiagramNode): Point =>
    centreOf({ ...rectOf(scene, id), width, height: 0 });
  const from = current ? anchorOf(current) : centreOf(viewRect());
  let best: { id: string; cost: number } | undefined;
  for (const node of scene.diagram.nodes.values()) {
    const { x, y } = difference(anchorOf(node), from);
    const [ahead, aside] = [x * direction.x + y * direction.y, Math.abs(x * direction.y - y * direction.x)];
    const cost = Math.abs(ahead) + 2 * aside;
    if (node.file === undefined && (ahead > 0 || !current) && cost < (best?.cost ?? Infinity))
      best = { id: node.id, cost };
  }
  if (best) reveal({ blockId: best.id });
}

/** Selects a block, unfolds whatever hides it, and centres it at editing size. */
export function goTo(id: BlockId): void {
  const session = currentSession();
  if (!useBoard.getState().drawing?.scene.rects.has(id)) session.keepShown([id]);
  setSelection([id]);
  centreWhenDrawn(id);
  redraw();
}

/** Goes inside a module call; for any other block, to its form. */
export function openSelected(): void {
  const [block] = selectedBlocks();
  if (block?.kind === "module") enterModule(block.id);
  else if (block) reveal({ blockId: block.id, origin: "canvas", focus: "inspector" });
}

export function showCode(): void {
  const [block] = selectedBlocks();
  if (block) reveal({ blockId: block.id, origin: "canvas", focus: "code" });
}
