import type { ReactNode } from "react";
import { useStore } from "../state/store";
import { BlockPanel } from "./block/BlockPanel";
import { CalledBlockPanel } from "./block/CalledBlockPanel";
import { MultiSelectionPanel } from "./block/MultiSelectionPanel";
import { InputsPanel } from "./inputs/InputsPanel";
import { SettingsPanel } from "./settings/SettingsPanel";
import { type InspectorTab, useInspector } from "./panel/view";

interface PanelsProps {
  readonly tab: InspectorTab;
  /** What shows when there is no block to show. */
  readonly nothing: ReactNode;
}

function SelectionPanel({ nothing }: Pick<PanelsProps, "nothing">): ReactNode {
  const calledBlock = useInspector((view) => view.calledBlock);
  const only = useStore(({ selection: [first, second], module }) =>
    second ? undefined : module.byId.get(first ?? ""),
  );
  if (calledBlock && !only) return <CalledBlockPanel calledBlock={calledBlock} fallback={nothing} />;
  return only ? <BlockPanel key={only.id} block={only} /> : <MultiSelectionPanel />;
}

/** Everything of the inspector that the first paint can do without. */
export default function Panels({ tab, nothing }: PanelsProps): ReactNode {
  if (tab === "selection") return <SelectionPanel nothing={nothing} />;
  return tab === "inputs" ? <InputsPanel /> : <SettingsPanel />;
}
