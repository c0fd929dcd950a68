import { layerOf, type Layer } from "../../../diagram/blocks/layers";
import { MAX_MEMBERS } from "../../../diagram/blocks/members";
import { subtree } from "../../../diagram/blocks/nodes";
import { withHidden } from "../../../diagram/operations/hidden-blocks";
import { arrangeAutomatically, setCollapsed, setExpanded } from "../../../diagram/operations/layout";
import { sequence } from "../../../edit/operations/apply";
import type { DiagramNode } from "../../../diagram/blocks/types";
import type { BlockId } from "../../../terraform/types";
import { notify } from "../../ui/notices";
import { run } from "../../state/editing";
import { useStore } from "../../state/store";
import { currentScene } from "../../state/canvas-store";
import { canvasController, currentLayout } from "../state/controller";
import { selectedInnerNode } from "./inner-blocks";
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

export function isOpen({ children, call }: DiagramNode): boolean {
  return children.length > 0 || call?.expanded === true;
}

export function canExpand({ shape, call }: DiagramNode): boolean {
  return shape === "collapsed" || (call !== undefined && !call.expanded && call.summaryRows > 0);
}

/** Says why calls that were just expanded are still closed. */
function explainStillClosed(keys: readonly string[]): void {
  const { calls, blocks, inner } = canvasController.view.structure;
  const closed = [...calls].flatMap(([id, { expanded }]) =>
    expanded ? [] : (blocks.byId.get(id)?.address ?? []),
  );
  const key = keys.find((each) => closed.includes(each));
  if (key === undefined) return;
  const reason =
    inner.size >= MAX_MEMBERS
      ? "The canvas holds as many blocks from modules as it can. Collapse another call first."
      : "It has no instance in this environment.";
  notify(`${key} stays closed. ${reason}`, { tone: "warning" });
}

/** Collapses the open boxes and calls among some nodes; if there are none, expands the closed ones. */
export function toggleCollapsed(nodes: readonly DiagramNode[]): void {
  const collapse = nodes.some(isOpen);
  const chosen = nodes.filter(collapse ? isOpen : canExpand);
  const open = chosen.filter((node) => collapse && !node.call);
  const keys = chosen.flatMap(({ key, call }) => (call ? [] : [key]));
  const calls = chosen.flatMap(({ key, call }) => (call ? [key] : []));
  const diagram = currentScene()?.diagram;
  if (chosen.length === 0 || !diagram) return;
  if (calls.length > 0 && canvasController.view.options.byFile)
    return notify("Calls stay closed while the canvas is grouped by file.", { tone: "warning" });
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
  const steps = [
    ...(keys.some((key) => collapsed.has(key) !== collapse) ? [setCollapsed(keys, collapse)] : []),
    ...(calls.length > 0 ? [setExpanded(diagram, calls, !collapse)] : []),
  ];
  const label = `${collapse ? "Collapse" : "Expand"} ${chosen.length === 1 ? chosen[0]?.key : "boxes"}`;
  if (steps.length > 0) run(sequence(label, ...steps));
  if (!collapse && calls.length > 0) {
    explainStillClosed(calls);
    if (currentLayout().positions.size > 0) canvasController.showWhenDrawn(chosen.map(({ id }) => id));
  }
  canvasController.redraw();
}

export function toggleSelected(): void {
  const nodes = selectedNodes();
  toggleCollapsed(nodes);
  for (const node of nodes)
    if (!isOpen(node) && !canExpand(node) && node.auxiliaries.length > 0) toggleAuxiliaries(node);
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

export function toggleAbsent(): void {
  const { options, structure } = canvasController.view;
  if (options.absent) stopRevealing((id) => structure.absent.has(id));
  canvasController.changeOptions({ absent: !options.absent });
}

export function toggleByFile(): void {
  canvasController.changeOptions({ byFile: !canvasController.view.options.byFile });
}

export function toggleFocus(): void {
  const inner = selectedInnerNode();
  const selection = inner ? [inner.id] : useStore.getState().selection;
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
