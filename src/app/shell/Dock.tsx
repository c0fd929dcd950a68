import { ChevronDown, ChevronUp } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { ChangesButton } from "../changes/ChangesButton";
import { FileTabs } from "../code/FileTabs";
import { ProblemsButton } from "../problems/ProblemsButton";
import { IconButton } from "../ui/Button";
import { PaneBoundary } from "./PaneBoundary";
import styles from "./Dock.module.css";
import { setPaneOpen, usePanes } from "../state/panes";

const CodeEditor = lazy(async () => ({ default: (await import("../code/CodeEditor")).CodeEditor }));
const ChangesPanel = lazy(async () => ({ default: (await import("../changes/ChangesPanel")).ChangesPanel }));
const ProblemList = lazy(async () => ({ default: (await import("../problems/ProblemList")).ProblemList }));

const VIEWS = {
  code: { name: "The code editor", content: <CodeEditor /> },
  problems: { name: "The problems list", content: <ProblemList /> },
  changes: { name: "The list of changes", content: <ChangesPanel /> },
};

/** Code, changes and problems. Its bar stays in view when it is closed. */
export function Dock(): ReactNode {
  const open = usePanes((state) => state.dock);
  const view = usePanes((state) => (state.dock ? state.dockView : undefined));
  return (
    <section aria-label="Code and problems" className={styles.dock}>
      <div className={styles.bar}>
        <FileTabs shown={view === "code"} />
        <ChangesButton shown={view === "changes"} />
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
          <PaneBoundary key={view} name={VIEWS[view].name}>
            {VIEWS[view].content}
          </PaneBoundary>
        </div>
      )}
    </section>
  );
}
