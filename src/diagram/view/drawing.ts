import type { Layout, Point } from "../../io/document";
import { noteRect } from "../blocks/notes";
import type { Structure } from "../blocks/structure";
import type { Diagram, DiagramNode, NodeId } from "../blocks/types";
import { boundsOf, type Rect } from "../geometry/geometry";
import { extentOfRoute, Router } from "../routing/router";
import { placeNew } from "../scene/placement";
import type { AutomaticPositions } from "../scene/positions";
import { type Scene, sceneOf } from "../scene/scene";
import type { ModuleView } from "./module-view";

/** Up to this many new nodes are placed one by one, so that adding a block never waits for a layout. */
const MAX_PLACED_DIRECTLY = 3;
const MAX_EDGES_IN_EXTENT = 40;

/** A diagram that is ready to show: its nodes are placed, and its edges can be routed. */
export interface Drawing {
  readonly structure: Structure;
  readonly scene: Scene;
  readonly router: Router;
  /** The positions that it was made from. */
  readonly stored: Layout["positions"];
  readonly automatic: AutomaticPositions;
}

/** What a drawing is made from. The steps are apart so that the page can run the slow one, the layout, in a worker. */
export interface DrawingInput {
  readonly view: ModuleView;
  readonly diagram: Diagram;
  readonly layout: Layout;
  /** Nodes keep the places that they have in this, where they can. */
  readonly previous?: Drawing | undefined;
}

/** Step 1: carries positions over from the previous drawing, and returns the nodes that need an automatic layout. */
export function nodesToLayOut({
  view: { automatic },
  diagram,
  layout,
  previous,
}: DrawingInput): DiagramNode[] {
  if (previous) automatic.followRenames(previous.scene.diagram, diagram, layout.positions);
  if (previous?.automatic === automatic) automatic.keepUnboxed(previous.scene, diagram);
  const placements = automatic.placements(diagram, layout.positions);
  const missing = [...diagram.nodes.values()].filter(({ id }) => !placements.has(id));
  return missing.length > (placements.size > 0 ? MAX_PLACED_DIRECTLY : 1) ? missing : [];
}

/** Step 2: keeps the result of that layout. */
export function keepLayout(
  { view: { automatic }, diagram, layout }: DrawingInput,
  positions: ReadonlyMap<NodeId, Point>,
): void {
  const taken = sceneOf(diagram, automatic.placements(diagram, layout.positions)).bounds;
  automatic.addLayout(diagram, positions, taken);
}

/** Step 3: gives a place to each node that still has none, within `inView` if there is room. */
export function placeRemaining(
  { view: { automatic }, diagram, layout, previous }: DrawingInput,
  inView?: Rect,
): void {
  const hints = { inView, before: previous?.scene.rects, notes: layout.notes.map(noteRect) };
  automatic.remember(diagram, placeNew(diagram, automatic.placements(diagram, layout.positions), hints));
}

/** Step 4: sizes the boxes, and keeps the routes that still hold. */
export function draw({ view, diagram, layout, previous }: DrawingInput): Drawing {
  const { automatic, structure } = view;
  const scene = sceneOf(diagram, automatic.placements(diagram, layout.positions));
  return {
    structure,
    scene,
    router: new Router(scene, previous?.router),
    stored: layout.positions,
    automatic,
  };
}

/** The area that a view must show for nothing to be cut off. */
export function extentOf({ scene, router }: Drawing, { notes }: Layout): Rect {
  const { edges } = scene.diagram;
  // Only the view of a small diagram is close enough for a line around its outside to be cut off.
  const routes = edges.length <= MAX_EDGES_IN_EXTENT ? edges.map((edge) => router.route(edge)) : [];
  return boundsOf([...scene.rects.values(), ...notes.map(noteRect), ...routes.map(extentOfRoute)]);
}
