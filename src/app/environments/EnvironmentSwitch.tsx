import { Ellipsis, Layers, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import {
  DEFAULT_ENVIRONMENT,
  deleteEnvironment,
  type NamedEnvironment,
  problemsOf,
} from "../../ide/environments/environments";
import { menuItem } from "../actions/menu-item";
import { run } from "../state/editing";
import { useStore } from "../state/store";
import { IconButton } from "../ui/Button";
import { Menu, type MenuEntry } from "../ui/Menu";
import { Select } from "../ui/Select";
import { TONE_ICONS } from "../ui/tone";
import { editEnvironmentAction, newEnvironmentAction } from "./actions";
import styles from "./Environments.module.css";
import { chooseEnvironment, useEnvironments } from "./state";

function hintOf({ variableFiles, workspace }: NamedEnvironment): string {
  return [...variableFiles, ...(workspace === undefined ? [] : [`workspace ${workspace}`])].join(", ");
}

function menuEntries(): MenuEntry[] {
  const { root, current } = useEnvironments.getState();
  const isDefault = current.name === DEFAULT_ENVIRONMENT.name;
  const remove: MenuEntry = {
    label: isDefault ? "Reset this environment" : "Delete this environment",
    icon: Trash2,
    danger: true,
    disabled: !current.isStored,
    onSelect: () => run(deleteEnvironment(root, current.name)),
  };
  const offered = { note: `${current.name} is offered for as long as its variable file is there.` };
  return [
    menuItem(editEnvironmentAction),
    menuItem(newEnvironmentAction),
    "separator",
    remove,
    ...(current.isStored || isDefault ? [] : [offered]),
  ];
}

/** The one switch that cards, forms, counts and checks all follow. */
export function EnvironmentSwitch(): ReactNode {
  const { root, all, current } = useEnvironments();
  const problem = useStore(({ project }) => problemsOf(project, root, current).join(" "));
  return (
    <div className={styles.switch}>
      {problem && (
        <IconButton
          icon={TONE_ICONS.warning}
          label={problem}
          className={styles.warning}
          onClick={editEnvironmentAction.run}
        />
      )}
      <Select
        label="Environment"
        icon={Layers}
        value={current.name}
        options={all.map((each) => ({ value: each.name, label: each.name, hint: hintOf(each) }))}
        onChange={chooseEnvironment}
      />
      <Menu
        align="end"
        trigger={<IconButton icon={Ellipsis} label="Environment menu" />}
        entries={menuEntries}
      />
    </div>
  );
}
