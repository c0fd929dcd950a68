import { Moon, Sun } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { ActionButton } from "../actions/ActionButton";
import { menuItem } from "../actions/menu-item";
import { EnvironmentControls } from "../environments/EnvironmentControls";
import { ModuleChooser } from "../files/ModuleChooser";
import { ExportMenu } from "../export/ExportMenu";
import { PendingMovesButton } from "../moves/PendingMovesButton";
import { useStore } from "../state/store";
import { ProjectMenu } from "../project/ProjectMenu";
import { SaveStatus } from "../project/SaveStatus";
import { useStorage } from "../storage/state/status";
import { IconButton } from "../ui/Button";
import { Menu, type MenuEntry } from "../ui/Menu";
import { useTheme } from "../ui/theme";
import { Breadcrumbs } from "./Breadcrumbs";
import logo from "./logo.svg";
import {
  commandsAction,
  paneActions,
  redoAction,
  shortcutsAction,
  themeActions,
  undoAction,
} from "./shell-actions";
import styles from "./TopBar.module.css";
import { ViewTabs } from "./ViewTabs";

function viewEntries(): MenuEntry[] {
  return [
    ...themeActions.map(menuItem),
    "separator",
    ...paneActions.map(menuItem),
    "separator",
    menuItem(shortcutsAction),
  ];
}

function HistoryButtons(): ReactNode {
  const canUndo = useStore(({ history }) => history.past !== undefined);
  const canRedo = useStore(({ history }) => history.future !== undefined);
  return (
    <>
      <ActionButton action={undoAction} disabled={!canUndo} />
      <ActionButton action={redoAction} disabled={!canRedo} />
    </>
  );
}

export function TopBar(): ReactNode {
  const theme = useTheme();
  const name = useStorage((state) => state.name);
  useEffect(() => {
    document.title = `${name} · Groundplan`;
  }, [name]);
  return (
    <header className={styles.bar}>
      <h1 className={styles.logo}>
        <img src={logo} alt="Groundplan" width={24} height={24} />
      </h1>
      <div className={styles.place}>
        <ProjectMenu />
        <ViewTabs />
        <ModuleChooser />
        <Breadcrumbs />
      </div>
      <EnvironmentControls />
      <span className={styles.divider} />
      <PendingMovesButton />
      <SaveStatus />
      <HistoryButtons />
      <span className={styles.divider} />
      <ActionButton action={commandsAction} />
      <Menu
        align="end"
        trigger={<IconButton icon={theme === "dark" ? Moon : Sun} label="Theme and view" />}
        entries={viewEntries}
      />
      <ExportMenu />
    </header>
  );
}
