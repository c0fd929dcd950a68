import { diagramOf } from "./diagram";
import { autoLayout } from "./layout/auto-layout";
import { layoutRequest } from "./layout/request";
import { type Scene, sceneOf } from "./scene";
import { structureOf } from "./structure";
import type { DiagramView, Scope } from "./types";

/** What the canvas shows for a module that was never arranged, computed here and now. */
export function automaticScene(scope: Scope, view: DiagramView): Scene {
  const diagram = diagramOf(structureOf(scope), view, new Set());
  return sceneOf(diagram, autoLayout(layoutRequest(diagram, [...diagram.nodes.values()])));
}
