import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import popup from "../../ui/popup.module.css";
import { SearchInput } from "../../ui/TextInput";
import { useActiveRow } from "../../ui/use-active-row";
import styles from "./Panels.module.css";

export interface Choice {
  readonly label: string;
  readonly hint?: string | undefined;
  readonly icon?: ReactNode;
  readonly onPick: () => void;
}

interface PickListProps {
  /** Names the search box and the list. */
  readonly label: string;
  readonly placeholder?: string;
  readonly picksFor: (query: string) => readonly Choice[];
  readonly onClose: () => void;
}

/** A search box over a list. Enter takes the highlighted row, which is the first until the arrows move it. */
export function PickList({ label, placeholder = label, picksFor, onClose }: PickListProps): ReactNode {
  const [query, setQuery] = useState("");
  const picks = useMemo(() => picksFor(query), [picksFor, query]);
  const active = useActiveRow(picks.length);
  const take = (pick: Choice | undefined): void => {
    if (!pick) return;
    onClose();
    pick.onPick();
  };
  return (
    <>
      <SearchInput
        autoFocus
        label={label}
        placeholder={placeholder}
        aria-controls={active.listId}
        aria-activedescendant={active.activeId}
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          active.setIndex(0);
        }}
        onKeyDown={(event) => {
          if (active.move(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
          event.preventDefault();
          if (event.key === "Enter") take(picks[active.index]);
          else onClose();
        }}
      />
      <div
        id={active.listId}
        role="listbox"
        aria-label="Matches"
        tabIndex={-1}
        className={styles.picks}
        hidden={picks.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {picks.map((pick, index) => (
          <div
            key={index}
            {...active.optionProps(index)}
            className={clsx(popup.item, styles.pick)}
            onClick={() => take(pick)}
          >
            {pick.icon}
            <span className={popup.label}>{pick.label}</span>
            {pick.hint && <span className={popup.hint}>{pick.hint}</span>}
          </div>
        ))}
      </div>
      {picks.length === 0 && <p className={styles.nothing}>Nothing matches.</p>}
    </>
  );
}
