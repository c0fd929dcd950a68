import { EMPTY_LAYOUT, type Layout } from "../../io/document";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { ModuleInProject } from "../../terraform/types";
import type { ViewOptions } from "../blocks/types";
import { autoLayout } from "../layout/auto-layout";
import { layoutRequest } from "../layout/request";
import type { Scene } from "../scene/scene";
import { draw, keepLayout, nodesToLayOut, placeRemaining } from "./drawing";
import { ModuleView } from "./module-view";

/** What the canvas shows when a module opens, computed without a worker. Nodes that `stored` lacks are laid out.
 * Without an `instance`, every block is drawn and every call is closed. */
export function automaticScene(
  scope: ModuleInProject & { readonly instance?: ModuleInstance },
  options: ViewOptions,
  stored: Layout = EMPTY_LAYOUT,
): Scene {
  const view = new ModuleView(scope, options, scope.instance && { instance: scope.instance, layout: stored });
  const input = { view, diagram: view.diagram([], stored.collapsed), layout: view.applicable(stored) };
  const nodes = nodesToLayOut(input);
  if (nodes.length > 0) keepLayout(input, autoLayout(layoutRequest(input.diagram, nodes)));
  placeRemaining(input);
  return draw(input).scene;
}
