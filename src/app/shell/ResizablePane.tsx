import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Panel, type PanelSize, usePanelRef } from "react-resizable-panels";
import { readPreference, writePreference } from "../ui/preferences";
import { type Pane, setPaneOpen, usePanes } from "../state/panes";
import styles from "./Workbench.module.css";

interface ResizablePaneProps {
  readonly pane: Pane;
  /** In pixels. */
  readonly sizes: { readonly usual: number; readonly least: number; readonly closed: number };
  readonly children: ReactNode;
}

/** A pane that closes by its action or by being dragged shut, and opens again at the size that it had. */
export function ResizablePane({ pane, sizes, children }: ResizablePaneProps): ReactNode {
  const open = usePanes((state) => state[pane]);
  const panel = usePanelRef();
  const [first] = useState(() => {
    const size = Math.max(sizes.least, Number(readPreference(`${pane}.size`)) || sizes.usual);
    return { size, open };
  });
  const openSize = useRef(first.size);
  const shown = useRef(open);

  useLayoutEffect(() => {
    if (shown.current === open) return;
    shown.current = open;
    if (open) panel.current?.resize(openSize.current);
    else panel.current?.collapse();
  }, [open, panel]);

  const onResize = ({ inPixels }: PanelSize, _id: unknown, before: PanelSize | undefined): void => {
    if (!before || !panel.current) return;
    // The size reported may be from before the pane was last told to open, so the panel itself is asked.
    shown.current = !panel.current.isCollapsed();
    setPaneOpen(pane, shown.current);
    if (!shown.current || inPixels < sizes.least) return;
    openSize.current = inPixels;
    writePreference(`${pane}.size`, String(Math.round(inPixels)));
  };

  return (
    <Panel
      id={pane}
      panelRef={panel}
      collapsible
      collapsedSize={sizes.closed}
      defaultSize={first.open ? first.size : sizes.closed}
      minSize={sizes.least}
      groupResizeBehavior="preserve-pixel-size"
      onResize={onResize}
    >
      <div className={styles.pane} inert={!open && sizes.closed === 0}>
        {children}
      </div>
    </Panel>
  );
}
