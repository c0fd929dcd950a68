import { layerOf, type Layer } from "../../../diagram/blocks/layers";
import { subtree } from "../../../diagram/blocks/nodes";
import { withHidden } from "../../../diagram/operations/hidden-blocks";
import { arrangeAutomatically, setCollapsed } from "../../../diagram/operations/layout";
import type { DiagramNode } from "../../../diagram/blocks/types";
import type { BlockId } from "../../../terraform/types";
import { run } from "../../state/editing";
import { useStore } from "../../state/store";
import { currentScene } from "../../state/canvas-store";
import { canvasController, currentLayout } from "../state/controller";
import { selectedNodes, setSelection } from "./selecting";

/** Lets blocks go back into their card or their layer. What is selected would stay out, so it is deselected. */
function stopRevealing(leaving: (id: BlockId) => boolean): void {
  const { view } = canvasController;
  view.options = {
    ...view.options,
    revealed: new Set([...view.options.revealed].filter((id) => !leaving(id))),
  };
  const { selection } = useStore.getState();
  if (selection.some(leaving)) setSelection(selection.filter((id) => !leaving(id)));
}

export function toggleAuxiliaries(node: DiagramNode): void {
  if (node.hidden.length > 0) {
    canvasController.view.keepShown(node.auxiliaries);
    canvasController.showWhenDrawn([node.id, ...node.auxiliaries]);
  } else stopRevealing((id) => node.auxiliaries.includes(id));
  canvasController.redraw();
}

/** Collapses the open boxes among some nodes; if there are none, expands the collapsed ones. */
export function toggleCollapsed(nodes: readonly DiagramNode[]): void {
  const open = nodes.filter(({ children }) => children.length > 0);
  const keys = (open.length > 0 ? open : nodes.filter(({ shape }) => shape === "collapsed")).map(
    ({ key }) => key,
  );
  const diagram = currentScene()?.diagram;
  if (keys.length === 0 || !diagram) return;
  const covered = new Set(
    withHidden(
      diagram,
      open.flatMap(({ id }) => subtree(diagram.nodes, id).slice(1)),
    ),
  );
  const { selection } = useStore.getState();
  if (selection.some((id) => covered.has(id))) setSelection(selection.filter((id) => !covered.has(id)));
  for (const key of keys) canvasController.view.opened.delete(key);
  const { collapsed } = currentLayout();
  if (keys.some((key) => collapsed.has(key) !== open.length > 0)) run(setCollapsed(keys, open.length > 0));
  canvasController.redraw();
}

export function toggleSelected(): void {
  const nodes = selectedNodes();
  toggleCollapsed(nodes);
  for (const node of nodes)
    if (node.children.length === 0 && node.shape !== "collapsed" && node.auxiliaries.length > 0)
      toggleAuxiliaries(node);
}

export function toggleAllBoxes(): void {
  const diagram = currentScene()?.diagram;
  toggleCollapsed(diagram?.roots.flatMap((id) => diagram.nodes.get(id) ?? []) ?? []);
}

export function toggleLayer(layer: Exclude<Layer, "infrastructure">): void {
  const { module } = useStore.getState();
  const shown = canvasController.view.options[layer];
  const members = new Set(module.blocks.filter((block) => layerOf(block) === layer).map(({ id }) => id));
  if (shown) stopRevealing((id) => members.has(id));
  canvasController.changeOptions({ [layer]: !shown });
}

export function toggleByFile(): void {
  canvasController.changeOptions({ byFile: !canvasController.view.options.byFile });
}

export function toggleFocus(): void {
  const { selection } = useStore.getState();
  canvasController.changeOptions({
    focus: canvasController.view.options.focus || selection.length === 0 ? undefined : selection,
  });
}

export function arrange(): void {
  const { view } = canvasController;
  if (view.usesStoredPositions && currentLayout().positions.size > 0) run(arrangeAutomatically());
  view.forgetPositions();
  canvasController.fitWhenDrawn();
  canvasController.redraw({ force: true });
}

export function fitToView(): void {
  canvasController.fitWhenDrawn();
  canvasController.redraw();
}
