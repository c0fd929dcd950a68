import { MousePointer2 } from "lucide-react";
import { type KeyboardEvent, lazy, type ReactNode, Suspense, useEffect } from "react";
import { useStore } from "../state/store";
import { useDrawnView, useView } from "../state/views";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";
import { Tabs } from "../ui/Tabs";
import styles from "./Inspector.module.css";
import { followStore, showTab, useInspector } from "./panel/view";

const loadPanels = (): Promise<typeof import("./Panels")> => import("./Panels");
const Panels = lazy(loadPanels);

const TABS = [
  { value: "selection", label: "Selection" },
  { value: "inputs", label: "Inputs" },
  { value: "settings", label: "Settings" },
] as const;

/** With the focus nowhere, the canvas's keys work again. A menu's Escape comes here too, through its portal. */
function leaveOnEscape({ key, target, currentTarget }: KeyboardEvent): void {
  if (key === "Escape" && target instanceof HTMLElement && currentTarget.contains(target)) target.blur();
}

export function Inspector(): ReactNode {
  const tab = useInspector((view) => view.tab);
  const hasSelection = useStore((state) => state.selection.length > 0);
  const hasCalledBlock = useInspector((view) => view.calledBlock !== undefined);
  const hasBlocks = useStore((state) => state.module.blocks.length > 0);
  const details = useView((view) => view.details);
  // The Repository view selects folders. A block that was selected before is not in its picture.
  const showsBlocks = useDrawnView() !== "repository";
  const place = useStore((state) => `${state.opening} ${state.module.dir}`);
  useEffect(followStore, []);
  useEffect(() => {
    // Fetched ahead of the first click. A failure shows when the forms are really needed.
    if (hasBlocks) loadPanels().catch(() => undefined);
  }, [hasBlocks]);

  const nothing = !details && (
    <Placeholder icon={MousePointer2} title="Nothing selected">
      {hasBlocks ? "Select a block to edit its arguments." : "Add a resource, and its form appears here."}
    </Placeholder>
  );

  return (
    <section aria-label="Inspector" className={styles.inspector} onKeyDown={leaveOnEscape}>
      <Tabs
        label="Inspector views"
        tabs={TABS}
        value={tab}
        onChange={(next) => showTab(next)}
        className={styles.tabs}
      />
      {tab === "selection" && details}
      {tab === "selection" && !(showsBlocks && (hasSelection || hasCalledBlock)) ? (
        nothing
      ) : (
        <Suspense
          fallback={
            <Placeholder>
              <Spinner />
            </Placeholder>
          }
        >
          <Panels key={place} tab={tab} nothing={nothing} />
        </Suspense>
      )}
    </section>
  );
}
