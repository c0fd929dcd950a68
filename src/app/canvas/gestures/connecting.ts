import { centreOf } from "../../../diagram/geometry/geometry";
import { ancestry } from "../../../diagram/blocks/nodes";
import { nodesAt } from "../../../diagram/scene/scene";
import type { DiagramEdge, NodeId } from "../../../diagram/blocks/types";
import { pathText } from "../../../hcl/path";
import { outerAddress, type Point } from "../../../io/document";
import { referencesOf, removeEdge } from "../../../diagram/operations/remove-edge";
import { connect } from "../../../edit/suggest/connect";
import {
  type ConnectionPlan,
  canConnect,
  isLikely,
  type Proposal,
  planConnection,
} from "../../../edit/suggest/proposals";
import type { Block, BlockId } from "../../../terraform/types";
import { askToConnect, loadArrows, useArrows } from "../../intents/state";
import { run } from "../../state/editing";
import { reveal } from "../../state/navigation";
import { notify } from "../../ui/notices";
import { ensureModuleSchemas } from "../../state/schemas";
import { selectedBlocks, useStore } from "../../state/store";
import { currentScene } from "../../state/canvas-store";
import { focusCanvas, isOverDiagram, toCanvas, toWindow, viewRect } from "../state/viewport";
import { useInteraction } from "../state/interaction";
import { pointerOf } from "./dragging";
import { refuseInner, showInModule } from "./inner-blocks";

export function connectionBetween(from: BlockId, to: BlockId): ConnectionPlan {
  const state = useStore.getState();
  const [a, b] = [state.module.byId.get(from), state.module.byId.get(to)];
  return a && b ? planConnection(state, a, b) : { proposals: [], existing: undefined, confidence: "none" };
}

export function alreadyConnectedText({ holder, path }: NonNullable<ConnectionPlan["existing"]>): string {
  return `These are already connected, by ${pathText(path)} in ${holder.address}.`;
}

export function canConnectBlocks(from: BlockId, to: BlockId): boolean {
  const state = useStore.getState();
  const [a, b] = [state.module.byId.get(from), state.module.byId.get(to)];
  return a !== undefined && b !== undefined && (canConnect(state, a, b) || haveOffers(a, b));
}

/** False until the intents have loaded, which this starts. */
function haveOffers(from: Block | "internet", to: Block): boolean {
  const { arrows } = useArrows.getState();
  if (!arrows) loadArrows().catch(() => undefined);
  return arrows?.haveOffers(from, to) ?? false;
}

export function canOpenToInternet(id: BlockId): boolean {
  const block = useStore.getState().module.byId.get(id);
  return block !== undefined && haveOffers("internet", block);
}

export function openToInternet(id: BlockId): void {
  const block = useStore.getState().module.byId.get(id);
  const to = block && useArrows.getState().arrows?.instancesOf(block);
  if (to) askToConnect({ from: "internet", to, at: toWindow(centreOf(viewRect())) }, focusCanvas);
}

function accept(proposal: Proposal): void {
  run(connect(proposal));
}

/** Asks, at a point in the window, what an arrow between two services means. For other blocks it writes the likeliest reference, if that is sure. */
export async function connectBlocks(from: BlockId, to: BlockId, at?: Point): Promise<void> {
  // A failure to load has its own banner, and `depends_on` can be offered without any schema.
  await ensureModuleSchemas().catch(() => undefined);
  const arrows = await loadArrows().catch(() => undefined);
  const [source, target] = [from, to].map((id) => useStore.getState().module.byId.get(id));
  if (source && target && arrows?.haveOffers(source, target)) {
    const ends = { from: arrows.instancesOf(source), to: arrows.instancesOf(target) };
    return askToConnect({ ...ends, at: at ?? toWindow(centreOf(viewRect())) }, focusCanvas);
  }
  const { proposals, existing, confidence } = connectionBetween(from, to);
  const [first] = proposals;
  if (existing && !proposals.some(isLikely)) notify(alreadyConnectedText(existing));
  else if (!first) {
    const [a, b] = [from, to].map((id) => useStore.getState().module.byId.get(id)?.address);
    notify(`No argument of ${a} or ${b} can take a new reference to the other.`, { tone: "warning" });
  } else if (confidence === "sure") accept(first);
  else
    useInteraction.setState({
      prompt: { kind: "argument", from, to, at: at ?? toWindow(centreOf(viewRect())) },
    });
}

/** Whether a node is a box around another. Letting an edge go there is letting it go on nothing. */
export function isAround(box: NodeId, id: NodeId): boolean {
  const nodes = currentScene()?.diagram.nodes;
  return (
    nodes !== undefined &&
    ancestry(nodes, nodes.get(id)?.parent).some((around) => around.id === box && !around.call)
  );
}

/** An edge may be let go anywhere on a node, not only on its handle. */
export function finishEdge(event: MouseEvent | TouchEvent): void {
  const from = useInteraction.getState().connecting;
  const scene = currentScene();
  useInteraction.setState({ connecting: undefined });
  if (from === undefined || !scene) return;
  const pointer = pointerOf(event);
  // A card that lies under another pane or the toolbar is not one that the user aimed at.
  if (!isOverDiagram(pointer)) return;
  const handleOf = document
    .elementFromPoint(pointer.clientX, pointer.clientY)
    ?.closest<HTMLElement>("[data-nodeid]")?.dataset.nodeid;
  const target = scene.diagram.nodes.get(handleOf ?? "") ?? nodesAt(scene, toCanvas(pointer))[0];
  if (!target || target.id === from || target.file !== undefined || isAround(target.id, from)) return;
  if (target.inner) {
    const call = outerAddress(target.key);
    notify(`Only the outputs of ${call} can be referred to from here. Connect to ${call} itself.`, {
      tone: "warning",
    });
    return;
  }
  void connectBlocks(from, target.id, { x: pointer.clientX, y: pointer.clientY });
}

export function askForTarget(): void {
  if (refuseInner("connect it")) return;
  const [block] = selectedBlocks();
  if (block) useInteraction.setState({ prompt: { kind: "target", from: block.id } });
}

export function selectedEdge(): DiagramEdge | undefined {
  const id = useInteraction.getState().selectedEdge;
  return currentScene()?.diagram.edges.find((edge) => edge.id === id);
}

export function showEdgeCode(edge: DiagramEdge): void {
  const [first] = referencesOf(useStore.getState().module, edge);
  const inner = currentScene()?.diagram.nodes.get(edge.from)?.inner;
  if (inner) showInModule(inner, "code");
  else if (first)
    reveal({ blockId: first.holder.id, path: first.reference.path, origin: "canvas", focus: "code" });
}

/** Removes the references that an edge stands for. Where one is part of a larger expression, it shows that code instead. */
export function deleteEdge(edge: DiagramEdge): void {
  if (run(removeEdge(edge)).kind === "transaction") useInteraction.setState({ selectedEdge: undefined });
  else if (!currentScene()?.diagram.nodes.get(edge.from)?.inner) showEdgeCode(edge);
}
