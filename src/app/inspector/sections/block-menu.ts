import { Braces, ListX, Repeat, TextCursorInput } from "lucide-react";
import { expression } from "../../../hcl/print";
import { makeDynamic } from "../../../ide/form/edits";
import type { Group } from "../../../ide/form/types";
import { sequence } from "../../../edit/operations/apply";
import { removeAt, setArgument } from "../../../edit/operations/arguments";
import { run } from "../../state/editing";
import type { MenuEntry } from "../../ui/Menu";
import type { FormEditor } from "../fields/context";
import { afterMenu, lookUpEntries, menuOf, reorderEntries } from "../fields/menus";

interface CodeChoice {
  readonly asCode: boolean;
  readonly setAsCode: (asCode: boolean) => void;
}

export function blockMenu(
  editor: FormEditor,
  group: Group,
  index: number,
  { asCode, setAsCode }: CodeChoice,
): MenuEntry[] {
  const { target, block } = editor;
  const path = [...group.path, index];
  const reading = lookUpEntries(editor, path);
  if (editor.readOnly) return reading;

  const canRepeat =
    !group.schema.meta && group.blocks[index]?.type !== "dynamic" && block?.kind !== "terraform";
  const repeat = (): void => {
    run(makeDynamic(target, path));
    afterMenu(() => editor.focus([...path, "for_each"]));
  };
  // With no blocks the provider leaves what exists alone; only `= []` tells it that there are none.
  const canEmpty = group.section.schema.attributes.has(group.type) && group.blocks.length < 2;
  const empty = sequence(
    `Set ${group.type}`,
    removeAt(target, path),
    setArgument(target, group.path, expression("[]")),
  );
  return menuOf(
    reorderEntries(editor, group.path, index, group.blocks.length, (to) => [...group.path, to]),
    [
      canRepeat && { label: "Make it dynamic", hint: "for_each", icon: Repeat, onSelect: repeat },
      !group.codeOnly && {
        label: asCode ? "Edit as a form" : "Edit as code",
        icon: asCode ? TextCursorInput : Braces,
        onSelect: () => setAsCode(!asCode),
      },
      canEmpty && { label: "Set to []", icon: ListX, onSelect: () => run(empty) },
    ],
    reading,
  );
}
