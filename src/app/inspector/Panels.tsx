import type { ReactNode } from "react";
import { useStore } from "../state/store";
import { BlockPanel } from "./block/BlockPanel";
import { MultiSelectionPanel } from "./block/MultiSelectionPanel";
import { InputsPanel } from "./inputs/InputsPanel";
import { SettingsPanel } from "./settings/SettingsPanel";
import type { InspectorTab } from "./panel/view";

function SelectionPanel(): ReactNode {
  const only = useStore(({ selection: [first, second], module }) =>
    second ? undefined : module.byId.get(first ?? ""),
  );
  return only ? <BlockPanel key={only.id} block={only} /> : <MultiSelectionPanel />;
}

/** Everything of the inspector that the first paint can do without. */
export default function Panels({ tab }: { readonly tab: InspectorTab }): ReactNode {
  if (tab === "selection") return <SelectionPanel />;
  return tab === "inputs" ? <InputsPanel /> : <SettingsPanel />;
}
