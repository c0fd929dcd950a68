import { layerOf, type Layer } from "../../../diagram/blocks/layers";
import { subtree } from "../../../diagram/blocks/nodes";
import { arrangeAutomatically, setCollapsed } from "../../../diagram/operations/layout";
import type { DiagramNode } from "../../../diagram/blocks/types";
import type { BlockId } from "../../../terraform/types";
import { run } from "../../state/editing";
import { useStore } from "../../state/store";
import { currentScene } from "../state/canvas-store";
import {
  changeView,
  currentLayout,
  currentSession,
  fitWhenDrawn,
  redraw,
  showWhenDrawn,
} from "../state/controller";
import { selectedNodes, setSelection } from "./selecting";

/** Lets blocks go back into their card or their layer. What is selected would stay out, so it is deselected. */
function tuckAway(leaving: (id: BlockId) => boolean): void {
  const session = currentSession();
  session.view = {
    ...session.view,
    revealed: new Set([...session.view.revealed].filter((id) => !leaving(id))),
  };
  const { selection } = useStore.getState();
  if (selection.some(leaving)) setSelection(selection.filter((id) => !leaving(id)));
}

export function toggleGlue(node: DiagramNode): void {
  if (node.hidden.length > 0) {
    currentSession().keepShown(node.glue);
    showWhenDrawn([node.id, ...node.glue]);
  } else tuckAway((id) => node.glue.includes(id));
  redraw();
}

/** Collapses the open boxes among some nodes; if there are none, expands the collapsed ones. */
export function toggleCollapsed(nodes: readonly DiagramNode[]): void {
  const open = nodes.filter(({ children }) => children.length > 0);
  const keys = (open.length > 0 ? open : nodes.filter(({ shape }) => shape === "collapsed")).map(
    ({ key }) => key,
  );
  const all = currentScene()?.diagram.nodes;
  if (keys.length === 0 || !all) return;
  const covered = new Set(open.flatMap(({ id }) => subtree(all, id).slice(1)));
  const { selection } = useStore.getState();
  if (selection.some((id) => covered.has(id))) setSelection(selection.filter((id) => !covered.has(id)));
  for (const key of keys) currentSession().opened.delete(key);
  const { collapsed } = currentLayout();
  if (keys.some((key) => collapsed.has(key) !== open.length > 0)) run(setCollapsed(keys, open.length > 0));
  redraw();
}

export function toggleSelected(): void {
  const nodes = selectedNodes();
  toggleCollapsed(nodes);
  for (const node of nodes)
    if (node.children.length === 0 && node.shape !== "collapsed" && node.glue.length > 0) toggleGlue(node);
}

export function toggleAllBoxes(): void {
  const diagram = currentScene()?.diagram;
  toggleCollapsed(diagram?.roots.flatMap((id) => diagram.nodes.get(id) ?? []) ?? []);
}

export function toggleLayer(layer: Exclude<Layer, "infrastructure">): void {
  const { module } = useStore.getState();
  const shown = currentSession().view[layer];
  const members = new Set(module.blocks.filter((block) => layerOf(block) === layer).map(({ id }) => id));
  if (shown) tuckAway((id) => members.has(id));
  changeView({ [layer]: !shown });
}

export function toggleByFile(): void {
  changeView({ byFile: !currentSession().view.byFile });
}

export function toggleFocus(): void {
  const { selection } = useStore.getState();
  changeView({ focus: currentSession().view.focus || selection.length === 0 ? undefined : selection });
}

export function arrange(): void {
  const session = currentSession();
  if (session.usesStoredPositions && currentLayout().positions.size > 0) run(arrangeAutomatically());
  session.forgetPositions();
  fitWhenDrawn();
  redraw({ force: true });
}
