import {
  Blocks,
  CircleAlert,
  CodeXml,
  Command,
  CornerLeftUp,
  FolderTree,
  Keyboard,
  LayoutTemplate,
  Maximize2,
  Monitor,
  Moon,
  Network,
  PanelBottom,
  PanelLeft,
  PanelRight,
  Plus,
  Redo2,
  Sun,
  Undo2,
} from "lucide-react";
import type { Action } from "../actions/types";
import { focusPaletteSearch } from "../palette/search-box";
import { redo, undo } from "../state/editing";
import { leaveModule } from "../state/navigation";
import { useStore } from "../state/store";
import { showView, useView, VIEWS } from "../state/views";
import { chooseTheme, useThemeStore } from "../ui/theme";
import { showSelectionInCode } from "../code/open-file";
import { type Pane, setPaneOpen, showDock, showOverlay, usePanes } from "../state/panes";

export const undoAction = {
  id: "undo",
  title: "Undo",
  group: "Edit",
  icon: Undo2,
  keys: ["Mod+Z"],
  scope: "everywhere",
  run: undo,
} satisfies Action;

export const redoAction = {
  id: "redo",
  title: "Redo",
  group: "Edit",
  icon: Redo2,
  keys: ["Mod+Shift+Z", "Mod+Y"],
  scope: "everywhere",
  enabled: () => useStore.getState().history.future !== undefined,
  run: redo,
} satisfies Action;

export const commandsAction = {
  id: "commands",
  title: "Command palette",
  group: "Help",
  icon: Command,
  keys: ["Mod+K"],
  scope: "everywhere",
  run: () => showOverlay("commands"),
} satisfies Action;

export const shortcutsAction: Action = {
  id: "shortcuts",
  title: "Keyboard shortcuts",
  group: "Help",
  icon: Keyboard,
  keys: ["?"],
  run: () => showOverlay("shortcuts"),
};

const THEMES = [
  { choice: "light", title: "Light theme", icon: Sun },
  { choice: "dark", title: "Dark theme", icon: Moon },
  { choice: "system", title: "System theme", icon: Monitor },
] as const;

export const themeActions: readonly Action[] = THEMES.map(({ choice, title, icon }) => ({
  id: `theme-${choice}`,
  title,
  group: "View",
  icon,
  checked: () => useThemeStore.getState().choice === choice,
  run: () => chooseTheme(choice),
}));

function paneAction(pane: Pane, looks: Pick<Action, "title" | "icon" | "keys">): Action {
  return {
    id: `pane-${pane}`,
    group: "View",
    scope: "everywhere",
    checked: () => usePanes.getState()[pane],
    run: () => setPaneOpen(pane, !usePanes.getState()[pane]),
    ...looks,
  };
}

export const paneActions: readonly Action[] = [
  paneAction("palette", { title: "Show the palette", icon: PanelLeft, keys: ["Mod+B"] }),
  paneAction("dock", { title: "Show the code pane", icon: PanelBottom, keys: ["Mod+J"] }),
  paneAction("inspector", { title: "Show the inspector", icon: PanelRight, keys: ["Mod+Shift+B"] }),
  {
    id: "side-panes",
    title: "Hide or show both side panes",
    group: "View",
    icon: Maximize2,
    keys: ["Mod+\\"],
    scope: "everywhere",
    run: () => {
      const { palette, inspector } = usePanes.getState();
      const open = !palette && !inspector;
      usePanes.setState({ palette: open, inspector: open });
    },
  },
];

const VIEW_ICONS = { blocks: Blocks, architecture: Network, repository: FolderTree };

const viewActions: readonly Action[] = VIEWS.map(({ value, label }, index) => ({
  id: `view-${value}`,
  title: `${label} view`,
  group: "View",
  icon: VIEW_ICONS[value],
  keys: [String(index + 1)],
  checked: () => useView.getState().view === value,
  run: () => showView(value),
}));

export const shellActions: readonly Action[] = [
  { id: "add", title: "Add a resource", group: "Edit", icon: Plus, keys: ["/"], run: focusPaletteSearch },
  undoAction,
  redoAction,
  {
    id: "templates",
    title: "Start from a template",
    group: "Project",
    icon: LayoutTemplate,
    run: () => showOverlay("templates"),
  },
  {
    id: "leave-module",
    title: "Go up to the calling module",
    group: "View",
    icon: CornerLeftUp,
    keys: ["Alt+ArrowUp"],
    enabled: () => useStore.getState().trail.length > 0,
    run: () => leaveModule(),
  },
  {
    id: "code",
    title: "Go to the code",
    group: "View",
    icon: CodeXml,
    keys: ["Mod+E"],
    scope: "everywhere",
    run: showSelectionInCode,
  },
  {
    id: "problems",
    title: "Go to the problems",
    group: "View",
    icon: CircleAlert,
    keys: ["Mod+Shift+M"],
    scope: "everywhere",
    run: () => showDock("problems", { focus: true }),
  },
  ...viewActions,
  ...paneActions,
  ...themeActions,
  commandsAction,
  shortcutsAction,
];
