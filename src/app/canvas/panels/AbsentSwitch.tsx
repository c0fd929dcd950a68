import { Eye, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Drawing } from "../../../diagram/view/drawing";
import { counted } from "../../../terraform/wording";
import { useCanvasStore } from "../../state/canvas-store";
import { Button } from "../../ui/Button";
import { toggleAbsent } from "../gestures/folding";
import styles from "./Panels.module.css";

/** Counts the blocks that have no instance in this environment, and shows or hides them. */
export function AbsentSwitch({ drawing: { structure, scene } }: { readonly drawing: Drawing }): ReactNode {
  const shown = useCanvasStore(({ options }) => options?.absent === true);
  const own = [...structure.absent].filter((id) => shown || !scene.diagram.shownAs.has(id));
  const count = own.length + structure.absentInside;
  if (count === 0) return null;
  return (
    <Button
      size="sm"
      icon={shown ? Eye : EyeOff}
      className={styles.absent}
      title={`They have no instance in this environment. Click to ${shown ? "hide" : "show"} them.`}
      onClick={toggleAbsent}
    >
      {counted(count, "block")} with no instance {shown ? "shown" : "hidden"}
    </Button>
  );
}
