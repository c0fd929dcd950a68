import { diagramOf } from "../blocks/diagram";
import { autoLayout } from "./auto-layout";
import { layoutRequest } from "./request";
import { type Scene, sceneOf } from "../scene/scene";
import { structureOf } from "../blocks/structure";
import type { DiagramView, Scope } from "../blocks/types";

/** What the canvas shows for a module that was never arranged, computed here and now. */
export function automaticScene(scope: Scope, view: DiagramView): Scene {
  const diagram = diagramOf(structureOf(scope), view, new Set());
  return sceneOf(diagram, autoLayout(layoutRequest(diagram, [...diagram.nodes.values()])));
}
