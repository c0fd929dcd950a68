import { ArrowDown, ArrowUp, BookOpen, FileCode } from "lucide-react";
import type { Path } from "../../../hcl/ast";
import { moveItem } from "../../../edit/operations/arguments";
import { run } from "../../state/editing";
import { reveal } from "../../state/navigation";
import type { MenuEntry } from "../../ui/Menu";
import type { FormEditor } from "./context";

/** Joins runs of entries, with a line between those that have any. */
export function menuOf(...runs: readonly (readonly (MenuEntry | false | undefined)[])[]): MenuEntry[] {
  return runs
    .map((entries) => entries.filter((entry) => entry !== false && entry !== undefined))
    .filter((entries) => entries.length > 0)
    .flatMap((entries, index): MenuEntry[] => (index === 0 ? entries : ["separator", ...entries]));
}

/** A menu takes the focus back while it closes, so what its entries focus has to wait for that. */
export function afterMenu(takeFocus: () => void): void {
  setTimeout(takeFocus);
}

/** For one of `count` nested blocks, items or entries. `pathAt` says where it is after a move. */
export function reorderEntries(
  editor: FormEditor,
  holder: Path,
  index: number,
  count: number,
  pathAt: (index: number) => Path,
): MenuEntry[] {
  const move = (to: number) => (): void => {
    run(moveItem(editor.target, holder, index, to));
    afterMenu(() => editor.focus(pathAt(to)));
  };
  if (count < 2 || index < 0) return [];
  return [
    { label: "Move up", icon: ArrowUp, disabled: index === 0, onSelect: move(index - 1) },
    { label: "Move down", icon: ArrowDown, disabled: index === count - 1, onSelect: move(index + 1) },
  ];
}

export function lookUpEntries(
  { block, docsUrl }: Pick<FormEditor, "block" | "docsUrl">,
  path: Path,
): MenuEntry[] {
  const docs = docsUrl(path);
  return menuOf([
    block && {
      label: "Show in code",
      icon: FileCode,
      onSelect: () =>
        afterMenu(() => reveal({ blockId: block.id, path, origin: "inspector", focus: "code" })),
    },
    docs !== undefined && {
      label: "Open the documentation",
      icon: BookOpen,
      onSelect: () => window.open(docs, "_blank", "noreferrer"),
    },
  ]);
}
