import {
  ArrowUpRight,
  Braces,
  Equal,
  Info,
  KeyRound,
  Link2,
  ScanSearch,
  Tag,
  Trash2,
  Type,
  Variable,
} from "lucide-react";
import { pathStartsWith, pathText } from "../../../hcl/path";
import { expression } from "../../../hcl/print";
import { type Control, controlOf, emptyValuesOf, takesLiteral } from "../../../ide/form/controls";
import type { Field } from "../../../ide/form/types";
import { partsOf, pathToClear } from "../../../ide/form/collections";
import { takesReference } from "../../../ide/form/reference-candidates";
import { imageLookUps } from "../../../ide/hints/latest-image";
import { removeAt, setArgument } from "../../../edit/operations/arguments";
import { allowsReferences, canExtract, extractVariable } from "../../../edit/operations/extract-variable";
import { run } from "../../state/editing";
import { reveal } from "../../state/navigation";
import { askToRefactor } from "../../state/refactorings";
import { useStore } from "../../state/store";
import type { MenuEntry } from "../../ui/Menu";
import { afterMenu, lookUpEntries, menuOf, reorderEntries } from "./menus";
import type { FormEditor } from "./context";

export interface FieldState {
  readonly field: Field;
  readonly control: Control;
  readonly onChoose: (mode: "code" | "literal" | undefined) => void;
  /** Turns the field to code, and lists what it can refer to. */
  readonly onBrowse: () => void;
  /** Opens the whole description, unless it is open. */
  readonly onExplain: (() => void) | undefined;
}

function modeEntry(
  { target, focus }: FormEditor,
  { field, control, onChoose }: FieldState,
): MenuEntry | undefined {
  const choose = (mode: "code" | "literal"): void => {
    onChoose(mode);
    afterMenu(() => focus(field.path));
  };
  if (control !== "code")
    return { label: "Edit as an expression", icon: Braces, onSelect: () => choose("code") };
  if (!takesLiteral(field)) return undefined;
  if (!field.value || controlOf(field) !== "code") {
    return { label: "Edit as a plain value", icon: Type, onSelect: () => choose("literal") };
  }
  const replace = (): void => {
    const [empty] = field.collection || field.schema.required ? emptyValuesOf(field) : [];
    run(
      empty && empty !== "null"
        ? setArgument(target, field.path, expression(empty))
        : removeAt(target, field.path),
    );
    choose("literal");
  };
  return { label: "Replace with a plain value", icon: Type, onSelect: replace };
}

function extractEntries({ block: subject }: FormEditor, { path, schema }: Field): MenuEntry[] {
  const state = useStore.getState();
  const block = subject && state.module.byId.get(subject.id);
  if (!block || !canExtract(state, block, path)) return [];
  const extract = (sensitive: boolean) => (): unknown => run(extractVariable(block.id, path, { sensitive }));
  return menuOf([
    { label: "Extract to variable", icon: Variable, onSelect: extract(false) },
    (schema.sensitive || schema.type === "string") && {
      label: "Extract to a sensitive variable",
      icon: KeyRound,
      onSelect: extract(true),
    },
  ]);
}

function localEntry({ block: subject }: FormEditor, { path, value }: Field): MenuEntry | undefined {
  const state = useStore.getState();
  const block = subject && state.module.byId.get(subject.id);
  if (!block || !value || block.kind === "local" || !allowsReferences(state, block, path)) return undefined;
  const onSelect = (): void => askToRefactor({ kind: "extract-local", blocks: [block.id], path });
  return { label: "Extract a local", icon: Tag, onSelect };
}

/** The blocks that the value refers to; in the Inputs view, the variable itself. */
function goToEntries({ block, calls }: FormEditor, { path }: Field): MenuEntry[] {
  if (calls) return [];
  const { module } = useStore.getState();
  const references = block && module.byId.get(block.id)?.references;
  const inside = references?.filter((reference) => pathStartsWith(reference.path, path));
  const addresses = inside?.map((reference) => reference.address) ?? [`var.${path[0]}`];
  return [...new Set(addresses)]
    .filter((address) => module.byAddress.has(address))
    .slice(0, 4)
    .map((address) => ({
      label: `Go to ${address}`,
      icon: ArrowUpRight,
      onSelect: () => reveal({ blockId: address, focus: "inspector" }),
    }));
}

function moveEntries(editor: FormEditor, { collection, path }: Field): MenuEntry[] {
  if (!collection) return [];
  const parts = partsOf(collection);
  const index = parts.findIndex((part) => pathText(part.path) === pathText(path));
  const pathAt = (to: number): Field["path"] =>
    typeof path.at(-1) === "number" ? [...collection.path, to] : path;
  return reorderEntries(editor, collection.path, index, parts.length, pathAt);
}

export function fieldMenu(editor: FormEditor, state: FieldState): MenuEntry[] {
  const { target } = editor;
  const { field, onChoose, onExplain } = state;
  const reading = [
    ...goToEntries(editor, field),
    !!field.schema.description &&
      onExplain && { label: "Show the whole description", icon: Info, onSelect: onExplain },
    ...lookUpEntries(editor, field.path),
  ];
  if (editor.readOnly) return menuOf(reading);

  const lookUps = editor.block ? imageLookUps(editor.block, field.path) : [];
  const setTo = (code: string): MenuEntry => ({
    label: `Set to ${code}`,
    icon: Equal,
    disabled: field.code === code,
    onSelect: () => {
      onChoose(undefined);
      run(setArgument(target, field.path, expression(code)));
    },
  });
  const remove = (): void => {
    run(removeAt(target, pathToClear(field)));
    afterMenu(() => editor.focus(field.path));
  };
  return menuOf(
    [
      editor.block &&
        takesReference(editor.block, field) && {
          label: "Pick a reference",
          icon: Link2,
          onSelect: () => afterMenu(state.onBrowse),
        },
      lookUps.length > 0 && {
        label: "Look up the latest image",
        icon: ScanSearch,
        entries: lookUps.map(({ title, operation }) => ({ label: title, onSelect: () => run(operation) })),
      },
      modeEntry(editor, state),
      ...extractEntries(editor, field),
      localEntry(editor, field),
    ],
    emptyValuesOf(field).map(setTo),
    moveEntries(editor, field),
    reading,
    [field.value && { label: "Remove", icon: Trash2, danger: true, onSelect: remove }],
  );
}
