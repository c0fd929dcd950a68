import { boundsOf, centreOf, difference, encloses, type Rect } from "../../../diagram/geometry/geometry";
import { noteRect } from "../../../diagram/blocks/notes";
import { isInnerId } from "../../../diagram/blocks/members";
import { withHidden } from "../../../diagram/operations/hidden-blocks";
import { rectOf, type Scene } from "../../../diagram/scene/scene";
import type { DiagramNode } from "../../../diagram/blocks/types";
import type { Note, Point } from "../../../io/document";
import { dirOf } from "../../../terraform/paths";
import type { Block, BlockId } from "../../../terraform/types";
import { enterModule, openModule, reveal, select } from "../../state/navigation";
import { selectedBlocks, useStore } from "../../state/store";
import { currentScene } from "../../state/canvas-store";
import { bringIntoView, viewRect } from "../state/viewport";
import { canvasController, currentLayout } from "../state/controller";
import { useInteraction } from "../state/interaction";
import { openInner, selectedInnerNode, showInModule } from "./inner-blocks";

export function setSelection(blocks: readonly BlockId[], notes: readonly string[] = [], edge?: string): void {
  canvasController.withoutFollowing(() => select(blocks));
  const selectedInner = blocks.length === 1 ? blocks.find(isInnerId) : undefined;
  useInteraction.setState({ selectedNotes: notes, selectedEdge: edge, selectedInner });
  const [only, other] = useStore.getState().selection;
  if (only !== undefined && other === undefined) reveal({ blockId: only, origin: "canvas" });
}

export function selectedNodes(): DiagramNode[] {
  const [diagram, inner] = [currentScene()?.diagram, selectedInnerNode()];
  if (inner) return [inner];
  const ids = new Set(useStore.getState().selection.flatMap((id) => diagram?.shownAs.get(id) ?? []));
  return [...ids].flatMap((id) => diagram?.nodes.get(id) ?? []);
}

export function toggled(items: readonly string[], item: string): string[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** Selects what lies wholly in an area, or else everything, folded blocks included. */
export function selectWithin(area?: Rect): void {
  const inside = (rect: Rect): boolean => !area || encloses(area, rect);
  const scene = currentScene();
  const ids = [...(scene?.rects ?? [])].filter(([, rect]) => inside(rect)).map(([id]) => id);
  setSelection(
    area ? ids : withHidden(scene?.diagram, ids),
    canvasController.layoutInView.notes.filter((note) => inside(noteRect(note))).map(({ id }) => id),
  );
}

/** Escape clears the selection, and then leaves focus mode. */
export function deselectOrLeaveFocus(): void {
  const { selectedEdge, selectedNotes } = useInteraction.getState();
  if (
    useStore.getState().selection.length > 0 ||
    selectedInnerNode() ||
    selectedEdge !== undefined ||
    selectedNotes.length > 0
  )
    setSelection([]);
  else if (canvasController.view.options.focus) canvasController.changeOptions({ focus: undefined });
}

/** A card, a box or a note that the arrow keys can reach. */
interface ArrowTarget {
  /** A box counts as being where its title is. */
  readonly at: Point;
  readonly selected: boolean;
  readonly select: () => void;
}

function arrowTargets(scene: Scene): ArrowTarget[] {
  const [nodes, notes] = [new Set(selectedNodes()), useInteraction.getState().selectedNotes];
  const blockTarget = (node: DiagramNode): ArrowTarget => ({
    at: centreOf({ ...rectOf(scene, node.id), width: node.width, height: 0 }),
    selected: nodes.has(node),
    select: () => {
      useInteraction.setState({ selectedNotes: [] });
      if (!node.inner) return reveal({ blockId: node.id });
      setSelection([node.id]);
      bringIntoView(rectOf(scene, node.id), scene.bounds);
    },
  });
  const noteTarget = (note: Note): ArrowTarget => ({
    at: centreOf({ ...noteRect(note), height: 0 }),
    selected: notes.includes(note.id),
    select: () => {
      setSelection([], [note.id]);
      bringIntoView(noteRect(note), boundsOf([scene.bounds, noteRect(note)]));
    },
  });
  const blocks = [...scene.diagram.nodes.values()].filter(({ file }) => file === undefined);
  return [...blocks.map(blockTarget), ...canvasController.layoutInView.notes.map(noteTarget)];
}

/** Selects the nearest thing in a direction. With nothing selected, it starts from the middle of the view. */
export function selectTowards(direction: Point): void {
  const scene = currentScene();
  const targets = scene ? arrowTargets(scene) : [];
  const current = targets.findLast(({ selected }) => selected);
  const from = current?.at ?? centreOf(viewRect());
  let best: { target: ArrowTarget; cost: number } | undefined;
  for (const target of targets) {
    const { x, y } = difference(target.at, from);
    const [ahead, aside] = [x * direction.x + y * direction.y, Math.abs(x * direction.y - y * direction.x)];
    const cost = Math.abs(ahead) + 2 * aside;
    if ((ahead > 0 || !current) && cost < (best?.cost ?? Infinity)) best = { target, cost };
  }
  best?.target.select();
}

/** Selects a block of any module, unfolds whatever hides it, and centres it at editing size. */
export function goTo({ id, file }: Block): void {
  if (!isInnerId(id) && dirOf(file) !== useStore.getState().module.dir) openModule(dirOf(file));
  const { view } = canvasController;
  if (!currentScene()?.rects.has(id)) view.keepShown([id]);
  if (isInnerId(id)) view.reveal([id], currentLayout().collapsed);
  setSelection([id]);
  canvasController.centreWhenDrawn(id);
  canvasController.redraw();
}

/** Goes inside a module call; for any other block, to its form. */
export function openBlock(id: BlockId): void {
  const inner = currentScene()?.diagram.nodes.get(id)?.inner;
  if (inner) openInner(inner);
  else if (useStore.getState().module.byId.get(id)?.kind === "module") enterModule(id);
  else reveal({ blockId: id, origin: "canvas", focus: "inspector" });
}

export function openSelected(): void {
  const id = selectedInnerNode()?.id ?? useStore.getState().selection[0];
  if (id !== undefined) openBlock(id);
}

export function showCode(): void {
  const [[block], inner] = [selectedBlocks(), selectedInnerNode()?.inner];
  if (inner) showInModule(inner, "code");
  else if (block) reveal({ blockId: block.id, origin: "canvas", focus: "code" });
}
