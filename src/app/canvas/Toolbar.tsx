import { useViewportStore } from "@xyflow/react";
import { Layers, X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { ActionButton } from "../actions/ActionButton";
import { menuItem } from "../actions/menu-item";
import { Button, IconButton } from "../ui/Button";
import { Menu, type MenuEntry } from "../ui/Menu";
import { ACTIONS } from "./actions";
import { useCanvasStore } from "../state/canvas-store";
import styles from "./panels/Panels.module.css";

function viewEntries(): MenuEntry[] {
  const { values, settings, absent, byFile, focus, collapseAll, arrange } = ACTIONS;
  return [
    { heading: "Show" },
    ...[values, settings, absent].map(menuItem),
    "separator",
    ...[byFile, focus].map(menuItem),
    "separator",
    ...[collapseAll, arrange].map(menuItem),
  ];
}

function ZoomLevel(): ReactNode {
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  return (
    <Button
      variant="ghost"
      className={styles.zoom}
      aria-label={`${percent}%. ${ACTIONS.actualSize.title}`}
      onClick={ACTIONS.actualSize.run}
    >
      {percent}%
    </Button>
  );
}

export const Toolbar = memo(function Toolbar(): ReactNode {
  const focused = useCanvasStore(({ options }) => options?.focus !== undefined);
  return (
    <>
      <div className={styles.tools} role="group" aria-label="Canvas tools">
        <ActionButton action={ACTIONS.find} />
        <Menu trigger={<IconButton icon={Layers} label="View options" />} entries={viewEntries} />
        <ActionButton action={ACTIONS.note} />
        <span className={styles.divider} />
        <ActionButton action={ACTIONS.zoomOut} />
        <ZoomLevel />
        <ActionButton action={ACTIONS.zoomIn} />
        <ActionButton action={ACTIONS.fit} />
      </div>
      {focused && (
        <Button icon={X} className={styles.leaveFocus} onClick={ACTIONS.focus.run}>
          Leave focus mode
        </Button>
      )}
    </>
  );
});
