import { ListFilter, Settings2, SlidersHorizontal } from "lucide-react";
import type { Action } from "../actions/types";
import { selectedBlocks } from "../state/store";
import { showTab } from "./panel/view";

export const inspectorActions: readonly Action[] = [
  {
    id: "inspector.filter",
    title: "Edit the fields of the selection",
    group: "Edit",
    icon: ListFilter,
    keys: ["I"],
    enabled: () => selectedBlocks().length === 1,
    run: () => showTab("selection", true),
  },
  {
    id: "inspector.inputs",
    title: "Show the inputs (.tfvars)",
    group: "View",
    icon: SlidersHorizontal,
    run: () => showTab("inputs", true),
  },
  {
    id: "inspector.settings",
    title: "Show the settings: versions, backend and providers",
    group: "View",
    icon: Settings2,
    run: () => showTab("settings"),
  },
];
