/** Drawing an arrow between two nodes, and deleting one. */
import { type ArchitectureNode, type Flow, INTERNET } from "../../cloud/architecture/model/types";
import { centreOf } from "../../diagram/geometry/geometry";
import type { Point } from "../../io/document";
import { focusCanvas, toWindow, viewRect } from "../canvas/state/viewport";
import { offersFor } from "../intents/arrows";
import { askToConnect, askToDeleteFlow } from "../intents/state";
import { notify } from "../ui/notices";
import { returnToRoot } from "./selection";

export function canOpenToInternet(node: ArchitectureNode | undefined): node is ArchitectureNode {
  return node !== undefined && offersFor({ from: "internet", to: node.instances }).length > 0;
}

export function openToInternet(node: ArchitectureNode, at = toWindow(centreOf(viewRect()))): void {
  returnToRoot();
  if (canOpenToInternet(node)) askToConnect({ from: "internet", to: node.instances, at }, focusCanvas);
  else
    notify("Only a balancer, a machine, a function or an app can be opened to the internet with an arrow.", {
      tone: "warning",
    });
}

/** The root is the open module. `at` is a point in the window. */
export function connectNodes(from: ArchitectureNode, to: ArchitectureNode, at: Point): void {
  if (from.id === INTERNET || to.id === INTERNET) openToInternet(from.id === INTERNET ? to : from, at);
  else askToConnect({ from: from.instances, to: to.instances, at }, focusCanvas);
}

export function deleteFlow({ id }: Flow): void {
  askToDeleteFlow(id, focusCanvas);
}
