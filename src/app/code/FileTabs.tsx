import { Ellipsis, Files, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { pathFromRoot } from "../../ide/environments/environments";
import { menuItem } from "../actions/menu-item";
import { addFileAction, fileMenuEntries } from "../files/actions";
import { useDiagnostics } from "../state/diagnostics";
import { useStore } from "../state/store";
import { IconButton } from "../ui/Button";
import { ContextMenu, Menu, type MenuEntry } from "../ui/Menu";
import { Tabs } from "../ui/Tabs";
import styles from "./FileTabs.module.css";
import { filesIn, openTab, TYPESCRIPT_TAB, useOpenTab } from "./open-file";

function titleOf(tab: string): string {
  return tab === TYPESCRIPT_TAB ? "TypeScript" : pathFromRoot(useStore.getState().module.dir, tab);
}

function TabLabel({ tab }: { readonly tab: string }): ReactNode {
  const hasError = useDiagnostics(({ diagnostics }) =>
    diagnostics.some(({ file, severity }) => file === tab && severity === "error"),
  );
  return (
    <>
      {titleOf(tab)}
      {tab === TYPESCRIPT_TAB && <Lock size={11} />}
      {hasError && <span className={styles.error} />}
    </>
  );
}

function entriesFor(tab: string, all: readonly string[]): MenuEntry[] {
  const exists = useStore.getState().document.files.has(tab);
  const goTo = all.map((other) => ({ label: titleOf(other), onSelect: () => openTab(other) }));
  return [
    menuItem(addFileAction),
    { label: "Go to a file", icon: Files, entries: goTo },
    ...(exists ? ["separator" as const, { heading: titleOf(tab) }, ...fileMenuEntries(tab)] : []),
  ];
}

export function FileTabs({ shown }: { readonly shown: boolean }): ReactNode {
  const all = useStore(useShallow(({ module }) => [...filesIn(module), TYPESCRIPT_TAB]));
  const open = useOpenTab();
  const tabs = all.map((tab) => ({ value: tab, label: <TabLabel tab={tab} /> }));
  const entries = (): MenuEntry[] => entriesFor(open, all);
  return (
    <div className={styles.files}>
      <ContextMenu entries={entries}>
        <div className={styles.tabs}>
          <Tabs label="Files" tabs={tabs} value={shown ? open : undefined} onChange={openTab} />
        </div>
      </ContextMenu>
      <Menu trigger={<IconButton icon={Ellipsis} size="sm" label="File menu" />} entries={entries} />
    </div>
  );
}
