import clsx from "clsx";
import fuzzysort from "fuzzysort";
import { Check, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { DialogFrame } from "../ui/Dialog";
import { Kbd } from "../ui/Kbd";
import popup from "../ui/popup.module.css";
import { useActiveRow } from "../ui/use-active-row";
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

export function CommandPalette({ actions, onClose }: CommandPaletteProps): ReactNode {
  const [query, setQuery] = useState("");
  const found = matching(actions, query);
  const active = useActiveRow(found.length);
  const choose = (action: Action | undefined): void => {
    if (!action) return;
    onClose();
    // The dialog first gives focus back, since many actions move it on from there.
    setTimeout(action.run);
  };
  return (
    <DialogFrame label="Command palette" size="md" onClose={onClose}>
      <div className={styles.search}>
        <Search size={16} />
        <input
          autoFocus
          role="combobox"
          aria-label="Search commands"
          aria-expanded={found.length > 0}
          aria-controls={active.listId}
          aria-activedescendant={active.activeId}
          placeholder="Type a command…"
          spellCheck={false}
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            active.setIndex(0);
          }}
          onKeyDown={(event) => {
            if (active.move(event) || event.key !== "Enter") return;
            event.preventDefault();
            choose(found[active.index]);
          }}
        />
      </div>
      <div id={active.listId} role="listbox" aria-label="Commands" className={styles.list}>
        {found.map((action, index) => (
          <div
            key={action.id}
            {...active.optionProps(index)}
            aria-label={action.title}
            className={clsx(popup.item, styles.row)}
            onClick={() => choose(action)}
          >
            <span className={styles.icon}>{action.icon && <action.icon size={16} />}</span>
            <span className={popup.label}>{action.title}</span>
            {action.checked?.() && <Check size={14} />}
            {action.keys?.[0] ? (
              <Kbd keys={action.keys[0]} />
            ) : (
              <span className={popup.hint}>{action.group}</span>
            )}
          </div>
        ))}
      </div>
      {found.length === 0 && <p className={styles.nothing}>No command matches.</p>}
    </DialogFrame>
  );
}
