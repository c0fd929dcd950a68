import type { ModuleInProject } from "../../terraform/types";
import { diagramOf } from "../blocks/diagram";
import { structureOf } from "../blocks/structure";
import type { DiagramView } from "../blocks/types";
import { type Scene, sceneOf } from "../scene/scene";
import { autoLayout } from "../layout/auto-layout";
import { layoutRequest } from "../layout/request";

/** What the canvas shows for a module that was never arranged, computed here and now. */
export function automaticScene(scope: ModuleInProject, view: DiagramView): Scene {
  const diagram = diagramOf(structureOf(scope), view, new Set());
  return sceneOf(diagram, autoLayout(layoutRequest(diagram, [...diagram.nodes.values()])));
}
