import type { Layout, Point } from "../../io/document";
import type { ModuleInstance } from "../../terraform/preview/types";
import { isFields } from "../../terraform/read-json";
import type { ModuleInProject } from "../../terraform/types";
import type { Diagram } from "../blocks/types";
import { ModuleView } from "./module-view";

/** What a reload needs in order to show a module as it was. Blocks go by address, as ids don't outlast the page. */
export interface SavedView {
  readonly values: boolean;
  readonly settings: boolean;
  readonly absent?: boolean;
  readonly byFile: boolean;
  readonly revealed: readonly string[];
  readonly positions: readonly (readonly [string, Point])[];
}

/** Past this many, the positions would take too much of the browser's storage, and the module is laid out again. */
const MAX_POSITIONS = 2500;

/** Focus mode is not saved, so the view must not be in it. */
export function saveView(view: ModuleView, diagram: Diagram): SavedView {
  const { values, settings, absent, byFile, revealed } = view.options;
  const positions = view.automatic.export(diagram);
  return {
    values,
    settings,
    absent,
    byFile,
    revealed: [...revealed].flatMap((id) => view.structure.module.byId.get(id)?.address ?? []),
    positions: positions.length <= MAX_POSITIONS ? positions : [],
  };
}

function isPosition(entry: unknown): boolean {
  const [key, point]: unknown[] = Array.isArray(entry) ? entry : [];
  return typeof key === "string" && isFields(point) && Number.isFinite(point.x) && Number.isFinite(point.y);
}

export function isSavedView(value: unknown): value is SavedView {
  if (!isFields(value)) return false;
  const { values, settings, byFile, revealed, positions } = value;
  return (
    [values, settings, byFile].every((flag) => typeof flag === "boolean") &&
    Array.isArray(revealed) &&
    Array.isArray(positions) &&
    positions.every(isPosition)
  );
}

export function restoreView(
  scope: ModuleInProject,
  layout: Layout,
  saved: SavedView,
  instance?: ModuleInstance,
): ModuleView {
  const { values, settings, byFile } = saved;
  const revealed = new Set(
    saved.revealed.flatMap((address) => scope.module.byAddress.get(address)?.id ?? []),
  );
  const view = new ModuleView(
    scope,
    { values, settings, absent: saved.absent === true, byFile, revealed, focus: undefined },
    instance && { instance, layout },
  );
  view.automatic.import(saved.positions);
  const diagram = view.diagram([], layout.collapsed);
  // Blocks were added while the page was closed, and a new layout suits them better than the gaps in the old one.
  if (view.automatic.placements(diagram, view.applicable(layout).positions).size < diagram.nodes.size)
    view.forgetPositions();
  return view;
}
