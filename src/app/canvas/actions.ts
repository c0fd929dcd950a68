import {
  ChevronsDownUp,
  ClipboardPaste,
  Code,
  Copy,
  CopyPlus,
  EyeOff,
  Files,
  FileImage,
  Focus,
  Image,
  LayoutDashboard,
  LogIn,
  Maximize,
  Minus,
  Plus,
  Scissors,
  Search,
  Settings2,
  Shapes,
  Spline,
  SquareDashed,
  StickyNote,
  Trash2,
  Variable,
  Workflow,
} from "lucide-react";
import type { Action } from "../actions/types";
import { useStore } from "../state/store";
import { withCommands } from "./lazy-commands";
import { currentScene, showsNotes, useCanvasStore } from "../state/canvas-store";
import { useInteraction } from "./state/interaction";

type Command = NonNullable<Parameters<typeof withCommands>[0]>;

const NUDGE = 16;

function action<const Details extends Partial<Action>>(
  id: string,
  title: string,
  command: Command,
  details: Details,
): Action & Details {
  return {
    id: `canvas.${id}`,
    title,
    group: "Canvas",
    scope: "canvas",
    run: () => withCommands(command),
    ...details,
  };
}

const hasBlocks = (): boolean => useStore.getState().module.blocks.length > 0;
const selectedCount = (): number =>
  useInteraction.getState().selectedInner ? 1 : useStore.getState().selection.length;
const someBlocks = (): boolean => selectedCount() > 0;
const oneBlock = (): boolean => selectedCount() === 1;
const someNotes = (): boolean => useInteraction.getState().selectedNotes.length > 0;
const anything = (): boolean =>
  someBlocks() || someNotes() || useInteraction.getState().selectedEdge !== undefined;
/** Enter on a button of the canvas belongs to the button. */
const onNoButton = (): boolean =>
  document.activeElement?.matches('[data-key-scope="canvas"] button') !== true;

function canFold(): boolean {
  const nodes = currentScene()?.diagram.nodes;
  const { selectedInner } = useInteraction.getState();
  return (selectedInner ? [selectedInner] : useStore.getState().selection).some((id) => {
    const node = nodes?.get(id);
    return (
      node !== undefined &&
      (node.call !== undefined || node.children.length + node.hidden.length + node.auxiliaries.length > 0)
    );
  });
}

const edit = { group: "Edit", enabled: someBlocks } as const;
const view = { group: "View", enabled: hasBlocks } as const;

export const ACTIONS = {
  find: action("find", "Find in project", () => useInteraction.setState({ prompt: { kind: "find" } }), {
    icon: Search,
    keys: ["Mod+F"],
    scope: "native",
    enabled: hasBlocks,
  }),
  goHere: action("go-here", "Go to the canvas", (commands) => commands.focusCanvas(), {
    keys: ["Mod+."],
    scope: "everywhere",
    enabled: hasBlocks,
  }),
  open: action(
    "open",
    "Open",
    (commands) => (someBlocks() ? commands.openSelected() : commands.editSelectedNote()),
    {
      icon: LogIn,
      keys: ["Enter"],
      enabled: () => (oneBlock() || someNotes()) && onNoButton(),
    },
  ),
  connect: action("connect", "Connect to…", (commands) => commands.askForTarget(), {
    icon: Spline,
    keys: ["C"],
    enabled: oneBlock,
  }),
  showCode: action("show-code", "Show in code", (commands) => commands.showCode(), {
    icon: Code,
    enabled: oneBlock,
  }),
  fold: action("fold", "Collapse or expand", (commands) => commands.toggleSelected(), {
    icon: ChevronsDownUp,
    keys: ["E"],
    enabled: canFold,
  }),
  note: action("note", "Add a note", (commands) => commands.addNote(), {
    icon: StickyNote,
    keys: ["N"],
    enabled: () => hasBlocks() && showsNotes(),
  }),
  selectAll: action("select-all", "Select all", (commands) => commands.selectWithin(), {
    icon: SquareDashed,
    keys: ["Mod+A"],
    enabled: hasBlocks,
  }),
  deselect: action(
    "deselect",
    "Deselect",
    (commands) => commands.cancelGesture() || commands.deselectOrLeaveFocus(),
    {
      keys: ["Escape"],
      enabled: hasBlocks,
    },
  ),
  arrange: action("arrange", "Arrange automatically", (commands) => commands.arrange(), {
    icon: LayoutDashboard,
    keys: ["Shift+A"],
    enabled: hasBlocks,
  }),

  cut: action("cut", "Cut", (commands) => commands.clipboardCommand("cut"), {
    ...edit,
    icon: Scissors,
    keys: ["Mod+X"],
    scope: "native",
  }),
  copy: action("copy", "Copy as HCL", (commands) => commands.clipboardCommand("copy"), {
    ...edit,
    icon: Copy,
    keys: ["Mod+C"],
    scope: "native",
  }),
  paste: action("paste", "Paste", (commands) => commands.clipboardCommand("paste"), {
    group: "Edit",
    icon: ClipboardPaste,
    keys: ["Mod+V"],
    scope: "native",
  }),
  duplicate: action("duplicate", "Duplicate", (commands) => commands.duplicateSelection(), {
    ...edit,
    icon: CopyPlus,
    keys: ["Mod+D"],
  }),
  remove: action("delete", "Delete", (commands) => commands.deleteSelection(), {
    ...edit,
    icon: Trash2,
    keys: ["Delete", "Backspace"],
    danger: true,
    enabled: anything,
  }),

  fit: action("fit", "Fit to view", (commands) => commands.fitToView(), {
    ...view,
    icon: Maximize,
    keys: ["Shift+1"],
  }),
  actualSize: action("actual-size", "Zoom to 100%", (commands) => commands.zoomToActualSize(), {
    ...view,
    keys: ["Shift+0"],
  }),
  zoomIn: action("zoom-in", "Zoom in", (commands) => commands.zoomBy(1.25), {
    ...view,
    icon: Plus,
    keys: ["+", "="],
  }),
  zoomOut: action("zoom-out", "Zoom out", (commands) => commands.zoomBy(0.8), {
    ...view,
    icon: Minus,
    keys: ["-"],
  }),
  values: action("values", "Variables, locals and outputs", (commands) => commands.toggleLayer("values"), {
    ...view,
    icon: Variable,
    keys: ["V"],
    checked: () => useCanvasStore.getState().options?.values === true,
  }),
  settings: action("settings", "Providers and settings", (commands) => commands.toggleLayer("settings"), {
    ...view,
    icon: Settings2,
    checked: () => useCanvasStore.getState().options?.settings === true,
  }),
  absent: action("absent", "Blocks with no instance", (commands) => commands.toggleAbsent(), {
    ...view,
    icon: EyeOff,
    checked: () => useCanvasStore.getState().options?.absent === true,
  }),
  byFile: action("by-file", "Group by file", (commands) => commands.toggleByFile(), {
    ...view,
    icon: Files,
    keys: ["G"],
    checked: () => useCanvasStore.getState().options?.byFile === true,
  }),
  focus: action("focus", "Focus on selection", (commands) => commands.toggleFocus(), {
    ...view,
    icon: Focus,
    keys: ["F"],
    enabled: () => someBlocks() || useCanvasStore.getState().options?.focus !== undefined,
    checked: () => useCanvasStore.getState().options?.focus !== undefined,
  }),
  collapseAll: action(
    "collapse-all",
    "Collapse or expand all boxes",
    (commands) => commands.toggleAllBoxes(),
    {
      ...view,
      icon: ChevronsDownUp,
      keys: ["Shift+E"],
    },
  ),
};

export const DIRECTIONS = [
  ["left", "ArrowLeft", -1, 0],
  ["right", "ArrowRight", 1, 0],
  ["up", "ArrowUp", 0, -1],
  ["down", "ArrowDown", 0, 1],
] as const;

const arrowActions = [
  ...DIRECTIONS.map(([name, key, x, y]) =>
    action(`go-${name}`, `Select the next card ${name}`, (commands) => commands.selectTowards({ x, y }), {
      keys: [key],
      enabled: hasBlocks,
    }),
  ),
  ...DIRECTIONS.map(([name, key, x, y]) =>
    action(`move-${name}`, `Move ${name}`, (commands) => commands.nudge({ x: x * NUDGE, y: y * NUDGE }), {
      keys: [`Shift+${key}`],
      enabled: () => someBlocks() || someNotes(),
    }),
  ),
];

/** Each with its file's extension, and what the Export menu calls it. */
export const PICTURE_FORMATS = [
  ["png", "Picture (PNG)", Image],
  ["svg", "Picture (SVG)", FileImage],
  ["drawio", "Diagram (draw.io)", Shapes],
  ["mmd", "Diagram (Mermaid)", Workflow],
] as const;

export const pictureActions = PICTURE_FORMATS.map(([format, name, icon]) => ({
  ...action(format, `Export: ${name}`, (commands) => commands.downloadPicture(format), {
    group: "Export",
    icon,
    enabled: hasBlocks,
  }),
  name,
}));

export const canvasActions: readonly Action[] = [
  ...Object.values(ACTIONS),
  ...arrowActions,
  ...pictureActions,
];
