import clsx from "clsx";
import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import styles from "./PickList.module.css";
import popup from "./popup.module.css";
import { SearchInput } from "./TextInput";
import { useActiveRow } from "../palette/use-active-row";

export interface Choice {
  readonly label: string;
  readonly hint?: ReactNode;
  readonly icon?: ReactNode;
  readonly onPick: () => void;
}

interface PickListProps {
  /** Names the search box. */
  readonly label: string;
  readonly placeholder?: string;
  /** Best first. It is asked again only when it or the query changes. */
  readonly picksFor: (query: string) => readonly Choice[];
  /** Called on Escape, and before a choice is picked. */
  readonly onClose: () => void;
}

/** The rest are a few more letters away. */
const MOST_SHOWN = 300;

/** A search box over a list. Enter takes the highlighted row, which is the first until the arrows move it. */
export function PickList({ label, placeholder = label, picksFor, onClose }: PickListProps): ReactNode {
  const [query, setQuery] = useState("");
  const found = useMemo(() => picksFor(query), [picksFor, query]);
  const shown = found.slice(0, MOST_SHOWN);
  const active = useActiveRow(shown.length);
  const take = (choice: Choice | undefined): void => {
    if (!choice) return;
    onClose();
    choice.onPick();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || active.move(event)) return;
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Enter") take(shown[active.index]);
    else onClose();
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
        onKeyDown={onKeyDown}
      />
      <div
        id={active.listId}
        role="listbox"
        aria-label="Matches"
        aria-activedescendant={active.activeId}
        tabIndex={0}
        className={styles.list}
        hidden={shown.length === 0}
        onKeyDown={onKeyDown}
        // A click leaves the focus in the search box.
        onMouseDown={(event) => event.preventDefault()}
      >
        {shown.map((choice, index) => (
          <div
            key={index}
            id={active.idOf(index)}
            role="option"
            aria-label={choice.label}
            aria-description={typeof choice.hint === "string" ? choice.hint : undefined}
            aria-selected={index === active.index}
            data-highlighted={index === active.index || undefined}
            className={clsx(popup.item, styles.row)}
            onPointerMove={() => active.setIndex(index)}
            onClick={() => take(choice)}
          >
            {choice.icon}
            <span className={popup.label} title={choice.label}>
              {choice.label}
            </span>
            {choice.hint && <span className={popup.hint}>{choice.hint}</span>}
          </div>
        ))}
      </div>
      {found.length === 0 && <p className={styles.note}>Nothing matches.</p>}
      {found.length > shown.length && (
        <p className={styles.note}>Type to search {found.length - shown.length} more.</p>
      )}
    </>
  );
}
