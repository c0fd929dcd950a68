import fuzzysort from "fuzzysort";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { DialogFrame } from "../ui/Dialog";
import { Kbd } from "../ui/Kbd";
import { type Choice, PickList } from "../ui/PickList";
import styles from "./CommandPalette.module.css";
import { ACTION_GROUPS, type Action } from "./types";

interface CommandPaletteProps {
  readonly actions: readonly Action[];
  readonly onClose: () => void;
}

function matching(actions: readonly Action[], query: string): Action[] {
  const available = ACTION_GROUPS.flatMap((group) =>
    actions.filter((action) => action.group === group && action.enabled?.() !== false),
  );
  if (query.trim() === "") return available;
  return fuzzysort.go(query, available, { keys: ["title", "group"], threshold: 0.3 }).map(({ obj }) => obj);
}

function choiceOf(action: Action): Choice {
  return {
    label: action.title,
    icon: <span className={styles.icon}>{action.icon && <action.icon size={16} />}</span>,
    hint: (
      <span className={styles.hint}>
        {action.checked?.() && <Check size={14} />}
        {action.keys?.[0] ? <Kbd keys={action.keys[0]} /> : action.group}
      </span>
    ),
    // The dialog first gives focus back, since many actions move it on from there.
    onPick: () => setTimeout(action.run),
  };
}

export function CommandPalette({ actions, onClose }: CommandPaletteProps): ReactNode {
  return (
    <DialogFrame label="Command palette" size="md" onClose={onClose}>
      <div className={styles.commands}>
        <PickList
          label="Search commands"
          placeholder="Type a command…"
          picksFor={(query) => matching(actions, query).map(choiceOf)}
          onClose={onClose}
        />
      </div>
    </DialogFrame>
  );
}
