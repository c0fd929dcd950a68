import { type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { baseName } from "../../model/paths";
import { useStore } from "../state/store";
import { Tabs } from "../ui/Tabs";
import { filesIn, openTab, PREVIEW, useOpenTab } from "./open-file";

export function FileTabs({ shown }: { readonly shown: boolean }): ReactNode {
  const paths = useStore(useShallow(({ module }) => filesIn(module)));
  const tab = useOpenTab();
  const tabs = [
    ...paths.map((path) => ({ value: path, label: baseName(path) })),
    { value: PREVIEW, label: "TypeScript" },
  ];
  return <Tabs label="Files" tabs={tabs} value={shown ? tab : undefined} onChange={openTab} />;
}
