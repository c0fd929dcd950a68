import { ChevronDown, Folder } from "lucide-react";
import type { ReactNode } from "react";
import { menuItem } from "../actions/menu-item";
import { Button } from "../ui/Button";
import { Menu, type MenuEntry } from "../ui/Menu";
import {
  downloadFilesAction,
  newProjectAction,
  openProjectAction,
  pasteAction,
  projectsAction,
  renameProjectAction,
  reviewAction,
} from "../storage/actions";
import { folderName, useStorage } from "../storage/state/status";
import { openServedFolder } from "../storage/session";
import styles from "../ui/top-bar.module.css";

function entries(): MenuEntry[] {
  const { folder, servedRoot } = useStorage.getState();
  const back =
    servedRoot === undefined || folder
      ? []
      : [
          {
            label: `Back to ${folderName(servedRoot)}`,
            icon: Folder,
            onSelect: () => void openServedFolder(),
          },
        ];
  return [
    { heading: folder ? "Edited in place, on disk" : "Kept in this browser" },
    ...[folder ? reviewAction : renameProjectAction, downloadFilesAction].map(menuItem),
    "separator",
    ...back,
    ...[newProjectAction, openProjectAction, pasteAction, projectsAction].map(menuItem),
  ];
}

export function ProjectMenu(): ReactNode {
  const name = useStorage((state) => state.name);
  const isFolder = useStorage((state) => state.folder !== undefined);
  if (name === "") return null;
  return (
    <Menu
      entries={entries}
      trigger={
        <Button
          variant="ghost"
          icon={isFolder ? Folder : undefined}
          className={styles.project}
          aria-label={`Project: ${name}`}
        >
          <span className={styles.name}>{name}</span>
          <ChevronDown size={14} />
        </Button>
      }
    />
  );
}
