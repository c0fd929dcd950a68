import { ChevronsUpDown } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "../state/store";
import styles from "../ui/top-bar.module.css";
import { Button } from "../ui/Button";
import { Tooltip } from "../ui/Tooltip";
import { chooseModuleAction, hasOtherModules } from "./actions";

/** Names the open module's folder. Inside a module call the breadcrumbs do that instead. */
export function ModuleChooser(): ReactNode {
  const isShown = useStore((state) => hasOtherModules(state) && state.trail.length === 0);
  const name = useStore((state) => state.module.dir) || "root";
  if (!isShown) return null;
  return (
    <Tooltip content={chooseModuleAction.title}>
      <Button
        variant="ghost"
        className={styles.module}
        aria-label={`Module: ${name}`}
        onClick={chooseModuleAction.run}
      >
        <span className={styles.path}>{name}</span>
        <ChevronsUpDown size={14} />
      </Button>
    </Tooltip>
  );
}
