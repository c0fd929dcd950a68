import { type ReactNode, useDeferredValue } from "react";
import { isLargeModule, useStore } from "../state/store";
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

/** In a large module a new selection keeps the canvas busy, so its form is drawn in a later task. */
function AfterTheCanvas({ children }: { readonly children: ReactNode }): ReactNode {
  return useDeferredValue(true, !isLargeModule(useStore.getState())) && children;
}

function SelectionPanel({ nothing }: Pick<PanelsProps, "nothing">): ReactNode {
  const calledBlock = useInspector((view) => view.calledBlock);
  const only = useStore(({ selection: [first, second], module }) =>
    second ? undefined : module.byId.get(first ?? ""),
  );
  if (calledBlock && !only) return <CalledBlockPanel calledBlock={calledBlock} fallback={nothing} />;
  return only ? (
    <AfterTheCanvas key={only.id}>
      <BlockPanel block={only} />
    </AfterTheCanvas>
  ) : (
    <MultiSelectionPanel />
  );
}

/** Everything of the inspector that the first paint can do without. */
export default function Panels({ tab, nothing }: PanelsProps): ReactNode {
  if (tab === "selection") return <SelectionPanel nothing={nothing} />;
  return tab === "inputs" ? <InputsPanel /> : <SettingsPanel />;
}
