/** The Architecture view's part of the toolbar, and the dialogs in which things are named. */
import { ChevronUp, Eye, EyeOff, Layers, Pencil, Save, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import {
  deleteView,
  renameView,
  saveViewAs,
  setGroup,
  viewNames,
  whyNotViewName,
} from "../../diagram/services/arrange";
import { type Element, elementsById } from "../../diagram/services/sources";
import { DEFAULT_VIEW } from "../../io/arrangement";
import { ActionButton } from "../actions/ActionButton";
import { menuItem } from "../actions/menu-item";
import { useEnvironments } from "../environments/state";
import { run, undoOffer } from "../state/editing";
import { NameDialog } from "../storage/NameDialog";
import { Button, IconButton } from "../ui/Button";
import { Menu, type MenuEntry } from "../ui/Menu";
import { notify } from "../ui/notices";
import { showElement } from "../views/picture-state";
import { ACTIONS } from "./actions";
import styles from "./Architecture.module.css";
import { askForName, type Naming, showHidden, useNaming } from "./arranging";
import { selectInPicture } from "./selection";
import {
  changeView,
  chooseView,
  chosenView,
  rootLayout,
  storedArrangement,
  useChosenView,
} from "./state/chosen-view";
import { currentDrawing, type Drawing } from "./state/drawing";

const MAX_HIDDEN_LISTED = 30;

function labelOf(name: string): string {
  return name === DEFAULT_VIEW ? "Default view" : name;
}

function removeView(): void {
  const view = chosenView();
  if (run(deleteView(view)).kind === "transaction") notify(`Deleted the view ${view.name}.`, undoOffer());
}

function environmentEntries(): MenuEntry[] {
  const [{ all, current }, { environment }] = [useEnvironments.getState(), storedArrangement()];
  if (all.length < 2 && environment === undefined) return [];
  const entry = (label: string, name: string | undefined): MenuEntry => ({
    label,
    checked: name === environment,
    onSelect: () =>
      name === environment ||
      changeView("Set the view's environment", (view) => ({ ...view, environment: name })),
  });
  const names = new Set([current.name, ...(environment === undefined ? [] : [environment])]);
  return [
    "separator",
    { heading: "Environment of this view" },
    entry("Whichever is chosen", undefined),
    ...[...names].map((name) => entry(name, name)),
  ];
}

function viewEntries(): MenuEntry[] {
  const chosen = chosenView().name;
  const disabled = chosen === DEFAULT_VIEW;
  return [
    ...viewNames(rootLayout()).map((name) => ({
      label: labelOf(name),
      checked: name === chosen,
      onSelect: () => chooseView(name),
    })),
    "separator",
    { label: "Save as a new view…", icon: Save, onSelect: () => askForName({ kind: "new-view" }) },
    { label: "Rename this view…", icon: Pencil, disabled, onSelect: () => askForName({ kind: "view" }) },
    { label: "Delete this view", icon: Trash2, danger: true, disabled, onSelect: removeView },
    ...environmentEntries(),
  ];
}

function optionEntries(): MenuEntry[] {
  const { title, group, byModule, collapseAll, arrange } = ACTIONS;
  return [...[title, group, byModule].map(menuItem), "separator", ...[collapseAll, arrange].map(menuItem)];
}

function HiddenMenu({ hidden }: { readonly hidden: readonly Element[] }): ReactNode {
  const entries = (): MenuEntry[] => [
    ...hidden.slice(0, MAX_HIDDEN_LISTED).map(({ id, name, title }) => ({
      label: `Show ${name}`,
      hint: title,
      onSelect: () => showHidden([id]),
    })),
    "separator",
    { label: "Show all", icon: Eye, onSelect: () => showHidden([...storedArrangement().hidden]) },
  ];
  const trigger = (
    <Button variant="ghost" icon={EyeOff} className={styles.tool}>
      {hidden.length} hidden
    </Button>
  );
  return <Menu trigger={trigger} entries={entries} />;
}

export function Tools({ drawing }: { readonly drawing: Drawing }): ReactNode {
  const label = labelOf(useChosenView((state) => state.name));
  const hidden = [...storedArrangement().hidden].flatMap(
    (id) => elementsById(drawing.model.architecture).get(id) ?? [],
  );
  const trigger = (
    <Button variant="ghost" aria-label={`Saved views: ${label}`} className={styles.tool}>
      <span>{label}</span>
      <ChevronUp size={14} />
    </Button>
  );
  return (
    <>
      <Menu trigger={<IconButton icon={Layers} label="View options" />} entries={optionEntries} />
      <ActionButton action={ACTIONS.note} />
      <Menu trigger={trigger} entries={viewEntries} />
      {hidden.length > 0 && <HiddenMenu hidden={hidden} />}
    </>
  );
}

type Question = Omit<Parameters<typeof NameDialog>[0], "onClose">;

/** A view that is saved while there are several environments keeps the one that it shows. */
function saveView(name: string): void {
  const { all, current } = useEnvironments.getState();
  const shown = currentDrawing()?.arrangement ?? storedArrangement();
  run(
    saveViewAs(chosenView().root, name, { ...shown, environment: all.length > 1 ? current.name : undefined }),
  );
}

function questionOf(naming: Naming): Question {
  const [view, { title = "", groups }] = [chosenView(), storedArrangement()];
  switch (naming.kind) {
    case "title":
      return {
        title: "Title of this view",
        label: "Title",
        initial: title,
        confirm: "Set the title",
        onConfirm: (text) => changeView("Set the title", (before) => ({ ...before, title: text })),
      };
    case "new-view":
      return {
        title: "Save as a new view",
        label: "Name of the view",
        initial: "",
        confirm: "Save the view",
        hint: "It starts as a copy of this one, and is kept in groundplan.json.",
        check: (name) => whyNotViewName(rootLayout(), name),
        onConfirm: saveView,
      };
    case "view":
      return {
        title: "Rename this view",
        label: "Name of the view",
        initial: view.name,
        confirm: "Rename",
        check: (name) => whyNotViewName(rootLayout(), name, view.name),
        onConfirm: (name) => name === view.name || run(renameView(view, name)),
      };
    case "group": {
      const name = groups.get(naming.id)?.name;
      return {
        title: name === undefined ? "Group these nodes" : "Rename the group",
        label: "Name of the group",
        initial: name ?? "",
        confirm: name === undefined ? "Group" : "Rename",
        onConfirm: (text) => {
          changeView(`Group ${text}`, setGroup(naming.id, text, naming.members));
          selectInPicture([naming.id]);
          showElement(naming.id);
        },
      };
    }
  }
}

export function NamingDialog(): ReactNode {
  const naming = useNaming((state) => state.naming);
  if (!naming) return null;
  const question = questionOf(naming);
  const close = (): void => askForName(undefined);
  const confirm = (name: string): void => {
    close();
    question.onConfirm(name);
  };
  return <NameDialog {...question} onConfirm={confirm} onClose={close} />;
}
