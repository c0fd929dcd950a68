import { FileInput, FilePlus, FolderTree, Pencil, Target, Trash2 } from "lucide-react";
import { fileKind } from "../../terraform/file-kinds";
import { isJsonFile, isOverrideFile } from "../../terraform/module-files";
import { finishWith, sequence } from "../../edit/operations/apply";
import { deleteFile } from "../../edit/operations/files";
import { baseName } from "../../terraform/paths";
import { counted } from "../../terraform/wording";
import type { Action } from "../actions/types";
import { run } from "../state/editing";
import { setTargetFile } from "../state/navigation";
import { isReadOnly, type State, selectedBlocks, useStore } from "../state/store";
import { showDialog } from "../storage/state/dialogs";
import type { MenuEntry } from "../ui/Menu";
import { reportFailure } from "../ui/notices";

export function hasOtherModules({ project, module }: State): boolean {
  return project.dirs().some((dir) => dir !== module.dir);
}

export const addFileAction = {
  id: "files.add",
  title: "Add a file",
  group: "Project",
  icon: FilePlus,
  run: () => showDialog({ kind: "file-name" }),
} satisfies Action;

export const chooseModuleAction = {
  id: "files.module",
  title: "Go to a module",
  group: "Project",
  icon: FolderTree,
  enabled: () => hasOtherModules(useStore.getState()),
  run: () => showDialog({ kind: "modules" }),
} satisfies Action;

export const fileActions: readonly Action[] = [addFileAction, chooseModuleAction];

function remove(path: string): void {
  run(sequence(`Delete ${path}`, deleteFile(path), finishWith({ notice: `Deleted ${baseName(path)}.` })));
}

async function moveHere(ids: readonly string[], path: string): Promise<void> {
  run((await import("../../edit/operations/move-to-file")).moveToFile(ids, path));
}

/** The menu of a file's tab, as things stand now. */
export function fileMenuEntries(path: string): MenuEntry[] {
  const state = useStore.getState();
  const disabled = isReadOnly(state);
  const takesBlocks = fileKind(path) === "configuration" && !isJsonFile(path) && !isOverrideFile(path);
  const isTarget = state.targetFile === path;
  const elsewhere = selectedBlocks(state).filter((block) => block.file !== path);
  const forBlocks: MenuEntry[] = [
    {
      label: "Put new blocks here",
      icon: Target,
      disabled,
      checked: isTarget,
      onSelect: () => setTargetFile(isTarget ? undefined : path),
    },
    {
      label:
        elsewhere.length > 1
          ? `Move the ${counted(elsewhere.length, "selected block")} here`
          : "Move the selected block here",
      icon: FileInput,
      disabled: disabled || elsewhere.length === 0,
      onSelect: () =>
        void moveHere(
          elsewhere.map(({ id }) => id),
          path,
        ).catch(reportFailure),
    },
    "separator",
  ];
  return [
    ...(takesBlocks ? forBlocks : []),
    { label: "Rename file", icon: Pencil, disabled, onSelect: () => showDialog({ kind: "file-name", path }) },
    { label: "Delete file", icon: Trash2, disabled, danger: true, onSelect: () => remove(path) },
  ];
}
