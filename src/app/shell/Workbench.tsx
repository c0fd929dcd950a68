import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Inspector } from "../inspector/Inspector";
import { DataAtRisk } from "../moves/DataAtRisk";
import { Palette } from "../palette/Palette";
import { StorageBanners } from "../project/StorageBanners";
import { useStorage } from "../storage/state/status";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";
import { PaneBoundary } from "./PaneBoundary";
import { Dock } from "./Dock";
import { ResizablePane } from "./ResizablePane";
import { SchemaBanner } from "./SchemaBanner";
import { CanvasPane } from "./CanvasPane";
import { TopBar } from "./TopBar";
import styles from "./Workbench.module.css";

const PALETTE = { usual: 256, least: 200, closed: 0 };
const INSPECTOR = { usual: 340, least: 300, closed: 0 };
const DOCK = { usual: 280, least: 140, closed: 38 };

export function Workbench(): ReactNode {
  // Anything done before the project has loaded would be replaced by it.
  if (useStorage((state) => state.isLoading)) {
    return (
      <div className={styles.workbench}>
        <Placeholder>
          <Spinner label="Opening the project…" />
        </Placeholder>
      </div>
    );
  }
  return (
    <div className={styles.workbench}>
      <TopBar />
      <StorageBanners />
      <DataAtRisk />
      <SchemaBanner />
      <main className={styles.main}>
        <Group orientation="horizontal">
          <ResizablePane pane="palette" sizes={PALETTE}>
            <PaneBoundary name="The palette">
              <Palette />
            </PaneBoundary>
          </ResizablePane>
          <Separator className={styles.separator} aria-label="Resize the palette" />
          <Panel id="middle" minSize={240}>
            <Group orientation="vertical">
              <Panel id="stage" minSize={120}>
                <CanvasPane />
              </Panel>
              <Separator className={styles.separator} aria-label="Resize the code pane" />
              <ResizablePane pane="dock" sizes={DOCK}>
                <PaneBoundary name="The code pane">
                  <Dock />
                </PaneBoundary>
              </ResizablePane>
            </Group>
          </Panel>
          <Separator className={styles.separator} aria-label="Resize the inspector" />
          <ResizablePane pane="inspector" sizes={INSPECTOR}>
            <PaneBoundary name="The inspector">
              <Inspector />
            </PaneBoundary>
          </ResizablePane>
        </Group>
      </main>
    </div>
  );
}
