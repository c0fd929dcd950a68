import { Boxes, EyeOff, Globe, Group, Heading, Pencil, Ungroup } from "lucide-react";
import { create } from "zustand";
import type { ArchitectureNode } from "../../cloud/architecture/model/types";
import { groupIdOf } from "../../diagram/services/arrange";
import { sourcesOf } from "../../diagram/services/sources";
import type { Point } from "../../io/document";
import { menuItem } from "../actions/menu-item";
import type { Action } from "../actions/types";
import { ACTIONS as BLOCKS } from "../canvas/actions";
import { crumbsTo } from "../inspector/panel/inspect";
import { showTab } from "../inspector/panel/view";
import { openModule, reveal } from "../state/navigation";
import { currentPreview } from "../state/preview";
import type { MenuEntry } from "../ui/Menu";
import type { PictureElement } from "../views/elements";
import { PICTURE_ACTIONS, pictureCanvasActions, redefined } from "../views/picture-actions";
import { selectedElements } from "../views/picture-state";
import {
  addNote,
  addToGroup,
  arrangeAutomatically,
  askForName,
  canUngroup,
  groupable,
  groupSelected,
  hideSelected,
  selectedGroupId,
  selectedIds,
  toggleAllBoxes,
  toggleByModule,
  ungroupSelected,
} from "./arranging";
import { canOpenToInternet, openToInternet } from "./connecting";
import { duplicateSelection, refactorSelection } from "./clipboard";
import { deleteSelection, EDITING } from "./editing";
import { mainAddressOf, showForm } from "./selection";
import { storedArrangement } from "./state/chosen-view";
import { currentDrawing } from "./state/drawing";
import { currentModel } from "./state/model";

/** The node for which the keyboard is choosing another to connect to. */
export const useConnectingFrom = create<{ readonly from?: string | undefined }>(() => ({}));

function onlySelected(): string | undefined {
  const [first, other] = selectedElements();
  return other ? undefined : first?.id;
}

function selectedNode(): ArchitectureNode | undefined {
  const id = onlySelected();
  return currentDrawing()?.model.architecture.nodes.find((node) => node.id === id);
}

function selectedAddress(): string | undefined {
  const [id, model] = [onlySelected(), currentDrawing()?.model];
  return id !== undefined && model ? mainAddressOf(model, id) : undefined;
}

function showCode(): void {
  const source = sourcesOf(currentModel().contents).get(selectedAddress() ?? "");
  if (!source) return;
  if (source.module !== currentPreview().instance) openModule(source.module.dir, crumbsTo(source.module));
  reveal({ blockId: source.block.address, origin: "canvas", focus: "code" });
}

function rename(id = selectedGroupId()): void {
  if (id !== undefined) askForName({ kind: "group", id, members: [] });
}

/** A title or a group asks for its name. Anything else goes to the inspector. */
export function open({ kind, id }: PictureElement): void {
  const [group, address] = [groupIdOf(storedArrangement(), id), mainAddressOf(currentModel(), id)];
  if (kind === "heading") return askForName({ kind: "title" });
  if (group !== undefined) return rename(group);
  if (address !== undefined) showForm(address);
  showTab("selection", address !== undefined);
}

const own = { group: "Canvas", scope: "canvas" } as const;
const isDrawn = (): boolean => currentDrawing() !== undefined;

export const ACTIONS = {
  connect: redefined(
    BLOCKS.connect,
    () => useConnectingFrom.setState({ from: onlySelected() }),
    () => EDITING.canConnect(onlySelected() ?? ""),
  ),
  openToInternet: {
    ...own,
    id: "architecture.open-to-internet",
    title: "Open to the internet…",
    icon: Globe,
    enabled: () => canOpenToInternet(selectedNode()),
    run: () => {
      const node = selectedNode();
      if (node) openToInternet(node);
    },
  },
  showCode: redefined(BLOCKS.showCode, showCode, () => selectedAddress() !== undefined),
  remove: redefined(BLOCKS.remove, deleteSelection, () => selectedElements().length > 0),
  duplicate: redefined(
    BLOCKS.duplicate,
    duplicateSelection,
    () => selectedAddress() !== undefined || groupable().length > 0,
  ),
  note: redefined(BLOCKS.note, () => addNote()),
  arrange: redefined(BLOCKS.arrange, arrangeAutomatically, () => storedArrangement().positions.size > 0),
  collapseAll: redefined(BLOCKS.collapseAll, toggleAllBoxes),
  hide: {
    ...own,
    id: "architecture.hide",
    title: "Hide in this view",
    icon: EyeOff,
    keys: ["H"],
    enabled: () => selectedIds().length > 0,
    run: hideSelected,
  },
  group: {
    ...own,
    id: "architecture.group",
    title: "Group…",
    icon: Group,
    keys: ["Mod+G"],
    enabled: () => groupable().length > 0,
    run: groupSelected,
  },
  ungroup: {
    ...own,
    id: "architecture.ungroup",
    title: "Ungroup",
    icon: Ungroup,
    keys: ["Mod+Shift+G"],
    enabled: canUngroup,
    run: ungroupSelected,
  },
  rename: {
    ...own,
    id: "architecture.rename",
    title: "Rename the group…",
    icon: Pencil,
    keys: ["F2"],
    enabled: () => selectedGroupId() !== undefined,
    run: () => rename(),
  },
  title: {
    ...own,
    id: "architecture.title",
    title: "Title…",
    icon: Heading,
    keys: ["T"],
    enabled: isDrawn,
    run: () => askForName({ kind: "title" }),
  },
  byModule: {
    ...own,
    id: "architecture.by-module",
    title: "Group by module",
    group: "View",
    icon: Boxes,
    keys: ["G"],
    enabled: isDrawn,
    checked: () => storedArrangement().byModule === true,
    run: toggleByModule,
  },
} satisfies Record<string, Action>;

export const architectureActions: readonly Action[] = [...pictureCanvasActions, ...Object.values(ACTIONS)];

function available(...actions: readonly Action[]): MenuEntry[] {
  return actions.filter((action) => action.enabled?.() !== false).map(menuItem);
}

function groupEntries(): MenuEntry[] {
  const entries = [...storedArrangement().groups].map(([id, { name }]) => ({
    label: name,
    onSelect: () => addToGroup(id, name),
  }));
  return entries.length > 0 && groupable().length > 0
    ? [{ label: "Add to a group", icon: Group, entries }]
    : [];
}

/** The menu for what is selected, or for the canvas at a point. */
export function menuEntries(at: Point | undefined): MenuEntry[] {
  const sections =
    selectedElements().length > 0
      ? [
          available(
            PICTURE_ACTIONS.open,
            ACTIONS.connect,
            ACTIONS.openToInternet,
            ACTIONS.showCode,
            PICTURE_ACTIONS.fold,
          ),
          [
            ...available(ACTIONS.group),
            ...groupEntries(),
            ...available(ACTIONS.rename, ACTIONS.ungroup, ACTIONS.hide),
          ],
          refactorSelection(),
          available(ACTIONS.duplicate, ACTIONS.remove),
        ]
      : [
          // The menu gives the focus back as it closes, which would close the note too.
          [
            { ...menuItem(ACTIONS.note), onSelect: () => setTimeout(() => addNote(at)) },
            ...available(ACTIONS.title, PICTURE_ACTIONS.selectAll),
          ],
          available(PICTURE_ACTIONS.fit, ACTIONS.collapseAll, ACTIONS.arrange),
        ];
  return sections
    .filter((entries) => entries.length > 0)
    .flatMap((entries, index) => (index > 0 ? ["separator", ...entries] : entries));
}
