import { boundsOf, type Rect } from "../../../diagram/geometry/geometry";
import { defaultView, layerOf } from "../../../diagram/blocks/layers";
import { layoutRequest } from "../../../diagram/layout/request";
import { noteRect } from "../../../diagram/blocks/notes";
import { placeNew } from "../../../diagram/scene/placement";
import { extentOfRoute, Router } from "../../../diagram/routing/router";
import { type Scene, sceneOf } from "../../../diagram/scene/scene";
import { structureOf } from "../../../diagram/blocks/structure";
import type { Diagram, DiagramNode, DiagramView } from "../../../diagram/blocks/types";
import { EMPTY_LAYOUT, type Layout, layoutOf } from "../../../io/document";
import type { BlockId } from "../../../terraform/types";
import { type State, useStore } from "../../state/store";
import { currentScene, NO_BOARD, useBoard } from "./canvas-store";
import {
  bringIntoView,
  centreAtEditingSize,
  clearRect,
  currentViewport,
  fit,
  focusCanvas,
  setViewport,
} from "./viewport";
import { AT_REST, useInteraction } from "./interaction";
import { startLayout } from "./layout-scheduler";
import { Session } from "../../../diagram/view/module-view";

/** Up to this many new nodes are placed at once, so that adding a block never waits for the worker. */
const MOST_PLACED_DIRECTLY = 3;
const FEW_EDGES = 40;

const sessions = new Map<string, Session>();
let job: { readonly diagram: Diagram; readonly cancel: () => void } | undefined;
/** The stored and the automatic positions that the drawing on the board was made from. */
let drawnFrom: Layout["positions"] | undefined;
let drawnWith: Session["arrangement"] | undefined;
/** A move of the camera that waits for the next complete drawing. */
let nextShot: ((scene: Scene) => void) | undefined;
let selectingHere = false;

export function currentSession(): Session {
  const state = useStore.getState();
  const session = sessions.get(state.module.dir) ?? new Session(state);
  sessions.set(state.module.dir, session);
  return session;
}

export function currentLayout(): Layout {
  const { document, module } = useStore.getState();
  return layoutOf(document, module.dir);
}

/** The stored layout, as far as it applies to the present view. */
export function layoutInView(): Layout {
  return currentSession().usesStoredPositions ? currentLayout() : EMPTY_LAYOUT;
}

function extentOf(scene: Scene): Rect {
  const { edges } = scene.diagram;
  const router = useBoard.getState().drawing?.router;
  // The view of a small diagram is close enough for a line around its outside to be cut off.
  const routes = router && edges.length <= FEW_EDGES ? edges.map((edge) => router.route(edge)) : [];
  const notes = layoutInView().notes.map(noteRect);
  return boundsOf([...scene.rects.values(), ...notes, ...routes.map(extentOfRoute)]);
}

function fitAll(scene: Scene): void {
  fit(() => extentOf(currentScene() ?? scene));
}

export function fitToView(): void {
  fitWhenDrawn();
  redraw();
}

function rectsOf(scene: Scene, ids: readonly BlockId[]): Rect[] {
  return ids.flatMap((id) => scene.rects.get(scene.diagram.shownAs.get(id) ?? "") ?? []);
}

function layOut(diagram: Diagram, missing: readonly DiagramNode[]): void {
  const { arrangement } = currentSession();
  const report = (share: number): void => useBoard.setState({ progress: { nodes: missing.length, share } });
  const cancel = startLayout(layoutRequest(diagram, missing), {
    onProgress: report,
    onDone: (positions) => {
      job = undefined;
      arrangement.adopt(
        diagram,
        positions,
        sceneOf(diagram, arrangement.placements(diagram, layoutInView().positions)).bounds,
      );
      draw(diagram);
    },
  });
  job = { diagram, cancel };
  report(0);
}

function draw(diagram: Diagram): void {
  const { arrangement, structure, view } = currentSession();
  const { drawing: before } = useBoard.getState();
  const { positions, notes } = layoutInView();
  drawnFrom = positions;
  drawnWith = arrangement;
  const placements = arrangement.placements(diagram, positions);
  const placed = placeNew(diagram, placements, {
    inView: before && clearRect(),
    before: before?.scene.rects,
    notes: notes.map(noteRect),
  });
  arrangement.remember(diagram, placed);
  const scene = sceneOf(diagram, new Map([...placements, ...placed]));
  useBoard.setState({
    drawing: { structure, scene, router: new Router(scene, before?.router) },
    view,
    progress: undefined,
  });
  shoot(scene);
}

function shoot(scene: Scene): void {
  const shot = nextShot;
  nextShot = undefined;
  shot?.(scene);
}

/** Brings the board up to date. It does nothing after an edit that changed only values, unless `force` is set. */
export function redraw({ force = false } = {}): void {
  const session = currentSession();
  const diagram = session.diagram(useStore.getState().selection, currentLayout().collapsed);
  if (job?.diagram === diagram && !force) return;
  const cancelled = job?.cancel;
  job = undefined;
  cancelled?.();
  const { drawing } = useBoard.getState();
  const { positions } = layoutInView();
  if (drawing?.scene.diagram === diagram && drawnFrom === positions && !force && !cancelled)
    return shoot(drawing.scene);
  if (drawing) session.arrangement.followRenames(drawing.scene.diagram, diagram, positions);
  if (drawing && drawnWith === session.arrangement) session.arrangement.keepFreed(drawing.scene, diagram);
  const placements = session.arrangement.placements(diagram, positions);
  const missing = [...diagram.nodes.values()].filter(({ id }) => !placements.has(id));
  if (missing.length > (placements.size > 0 ? MOST_PLACED_DIRECTLY : 1)) layOut(diagram, missing);
  else draw(diagram);
}

/** Changes the way of looking. A different layout comes with that, so the view is fitted to it. */
export function changeView(change: Partial<DiagramView>): void {
  const session = currentSession();
  session.view = { ...session.view, ...change };
  useBoard.setState({ view: session.view });
  useInteraction.setState({ selectedNotes: [] });
  fitToView();
}

export function fitWhenDrawn(): void {
  nextShot = fitAll;
}

export function centreWhenDrawn(id: BlockId): void {
  nextShot = (scene) => rectsOf(scene, [id]).forEach(centreAtEditingSize);
}

export function showWhenDrawn(ids: readonly BlockId[]): void {
  const earlier = nextShot;
  nextShot = (scene) => {
    earlier?.(scene);
    const rects = rectsOf(scene, ids);
    if (rects.length > 0) bringIntoView(boundsOf(rects), extentOf(scene));
  };
}

function startAfresh(state: State, previous: State | undefined): void {
  const left = previous && sessions.get(previous.module.dir);
  if (left && useBoard.getState().drawing) left.viewport = currentViewport();
  if (state.opening !== previous?.opening) sessions.clear();
  useBoard.setState(NO_BOARD);
  if (previous) useInteraction.setState(AT_REST);
  const { viewport } = currentSession();
  nextShot = viewport ? () => setViewport(viewport) : fitAll;
}

function followEdit(state: State, session: Session): void {
  const before = session.structure;
  session.structure = structureOf(state, before);
  if (session.structure === before) return;
  const added = state.module.blocks.filter(
    (block) => !before.module.byId.has(block.id) && layerOf(block) !== "settings",
  );
  // A template or a paste may make a large module of an empty one.
  if (before.module.blocks.length === 0)
    session.view = { ...session.view, values: defaultView(state.module).values };
  // What was just added must not vanish into a layer or a card. Many at once came from outside.
  if (added.length <= MOST_PLACED_DIRECTLY) session.keepShown(added.map(({ id }) => id));
  // A block that changes box may go a long way.
  const { parents } = session.structure;
  const rehoused = state.selection.filter((id) => parents.get(id) !== before.parents.get(id));
  if (rehoused.length > 0) showWhenDrawn(rehoused);
}

function follow(state: State, previous: State | undefined): void {
  const fresh = state.opening !== previous?.opening || state.module.dir !== previous.module.dir;
  if (fresh) startAfresh(state, previous);
  const session = currentSession();
  if (state.module !== previous?.module) followEdit(state, session);
  const request = state.revealed === previous?.revealed ? undefined : state.revealed;
  const selected = state.selection === previous?.selection ? [] : state.selection;
  const wanted = request?.blockId === undefined ? selected : [request.blockId];
  if (wanted.length > 0) {
    useInteraction.setState({ selectedEdge: undefined });
    session.uncover(wanted, currentLayout().collapsed);
    if (!selectingHere && request?.origin !== "canvas") showWhenDrawn(wanted);
  }
  if (request?.focus === "canvas") focusCanvas();
  redraw();
}

/** Runs a change of the selection that the user made on the canvas, which the camera must not follow. */
export function withoutFollowing(change: () => void): void {
  selectingHere = true;
  try {
    change();
  } finally {
    selectingHere = false;
  }
}

/** Keeps the board in step with the app's store, until the function that it returns is called. */
export function startDirecting(): () => void {
  follow(useStore.getState(), undefined);
  const unsubscribe = useStore.subscribe(follow);
  return () => {
    unsubscribe();
    job?.cancel();
    job = undefined;
    useBoard.setState(NO_BOARD);
  };
}
