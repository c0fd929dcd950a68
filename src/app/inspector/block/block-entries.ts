import { CopyPlus, FileInput, Trash2 } from "lucide-react";
import { isJsonFile, isOverrideFile } from "../../../terraform/module-files";
import { duplicateWithHidden } from "../../../diagram/operations/hidden-blocks";
import { moveToFile } from "../../../edit/operations/move-to-file";
import { deleteBlocks } from "../../../edit/operations/delete-blocks";
import { baseName, joinPath } from "../../../terraform/paths";
import type { Block } from "../../../terraform/types";
import { currentScene } from "../../state/canvas-store";
import { run } from "../../state/editing";
import { refactorEntries } from "../../state/refactorings";
import { useStore } from "../../state/store";
import type { MenuEntry } from "../../ui/Menu";
import { menuOf } from "../fields/menus";

const USUAL_FILES: Partial<Record<Block["kind"], string>> = {
  variable: "variables",
  output: "outputs",
  local: "locals",
  provider: "providers",
  terraform: "versions",
};

/** The module's files, and a new one named after the first block. */
export function moveEntries(blocks: readonly Block[]): MenuEntry[] {
  const { module, document } = useStore.getState();
  const [first] = blocks;
  if (!first) return [];
  const ids = blocks.map((block) => block.id);
  const stem =
    USUAL_FILES[first.kind] ?? (first.kind === "module" ? first.name : first.type.replace(/^[a-z]+_/, ""));
  const fresh = joinPath(module.dir, `${stem}.tf`);
  const entry = (path: string): MenuEntry => ({
    label: baseName(path),
    hint: path === fresh && !document.files.has(fresh) ? "new file" : undefined,
    disabled: blocks.every((block) => block.file === path),
    onSelect: () => run(moveToFile(ids, path)),
  });
  const paths = module.files
    .map((file) => file.path)
    .filter((path) => !isJsonFile(path) && !isOverrideFile(path));
  return menuOf(paths.map(entry), [!document.files.has(fresh) && entry(fresh)]);
}

export function blockEntries(blocks: readonly Block[]): MenuEntry[] {
  const ids = blocks.map((block) => block.id);
  return [
    {
      label: "Duplicate",
      icon: CopyPlus,
      onSelect: () => run(duplicateWithHidden(currentScene()?.diagram, ids)),
    },
    { label: "Move to file", icon: FileInput, entries: () => moveEntries(blocks) },
    ...refactorEntries(),
    { label: "Delete", icon: Trash2, danger: true, onSelect: () => run(deleteBlocks(ids)) },
  ];
}
