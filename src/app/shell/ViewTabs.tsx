import type { ReactNode } from "react";
import { showView, useView, VIEWS } from "../state/views";
import { Tabs } from "../ui/Tabs";
import styles from "./TopBar.module.css";

export function ViewTabs(): ReactNode {
  const view = useView((state) => state.view);
  return <Tabs label="Views" tabs={VIEWS} value={view} onChange={showView} className={styles.views} />;
}
