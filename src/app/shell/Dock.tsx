import { ChevronDown, ChevronUp } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { FileTabs } from "../code/FileTabs";
import { ProblemsButton } from "../problems/ProblemsButton";
import { IconButton } from "../ui/Button";
import { PaneBoundary } from "./PaneBoundary";
import styles from "./Dock.module.css";
import { setPaneOpen, usePanes } from "../state/panes";

const CodeEditor = lazy(async () => ({ default: (await import("../code/CodeEditor")).CodeEditor }));
const ProblemList = lazy(async () => ({ default: (await import("../problems/ProblemList")).ProblemList }));

/** Code and problems. Its bar stays in view when it is closed. */
export function Dock(): ReactNode {
  const open = usePanes((state) => state.dock);
  const view = usePanes((state) => (state.dock ? state.dockView : undefined));
  return (
    <section aria-label="Code and problems" className={styles.dock}>
      <div className={styles.bar}>
        <FileTabs shown={view === "code"} />
        <ProblemsButton shown={view === "problems"} />
        <IconButton
          icon={open ? ChevronDown : ChevronUp}
          label={open ? "Hide the code pane" : "Show the code pane"}
          keys="Mod+J"
          onClick={() => setPaneOpen("dock", !open)}
        />
      </div>
      {view && (
        <div className={styles.view}>
          <PaneBoundary key={view} name={view === "code" ? "The code editor" : "The problems list"}>
            {view === "code" ? <CodeEditor /> : <ProblemList />}
          </PaneBoundary>
        </div>
      )}
    </section>
  );
}
