import { Autocomplete } from "@base-ui/react/autocomplete";
import clsx from "clsx";
import { Fragment, type ReactNode, useDeferredValue, useMemo, useState } from "react";
import styles from "./PickList.module.css";
import popup from "./popup.module.css";
import { SearchInput } from "./TextInput";

export interface Choice {
  readonly label: string;
  readonly hint?: ReactNode;
  readonly icon?: ReactNode;
  /** Stands above this row, for it and those that follow. */
  readonly heading?: string | undefined;
  readonly onPick: () => void;
}

interface PickListProps {
  /** Names the search box. */
  readonly label: string;
  readonly placeholder?: string;
  /** Best first. It is asked again only when it or the query changes. */
  readonly picksFor: (query: string) => readonly Choice[];
  /** Says why no row is a safe choice. With it, none is highlighted until the user types or moves. */
  readonly caution?: string | undefined;
  /** Called on Escape, and before a choice is picked. */
  readonly onClose: () => void;
  readonly onHighlight?: (choice: Choice | undefined) => void;
  /** Takes the place of closing and picking, for a list that may have to stay open. */
  readonly onChoose?: (choice: Choice) => void;
}

/** Typing more narrows the list to the rest. */
const MAX_SHOWN = 300;
/** The others follow in a later frame, so that the box opens at once. */
const SHOWN_AT_ONCE = 5;

/** A search box over a list. Enter takes the highlighted row, which is the first until the arrows move it. */
export function PickList({
  label,
  placeholder = label,
  picksFor,
  caution,
  onClose,
  onHighlight,
  onChoose,
}: PickListProps): ReactNode {
  const [query, setQuery] = useState("");
  const found = useMemo(() => picksFor(query), [picksFor, query]);
  const limit = useDeferredValue(MAX_SHOWN, SHOWN_AT_ONCE);
  const shown = useMemo(() => found.slice(0, limit), [found, limit]);
  return (
    <Autocomplete.Root
      inline
      open
      items={shown}
      filter={null}
      autoHighlight={caution === undefined ? "always" : true}
      keepHighlight
      loopFocus={false}
      onItemHighlighted={onHighlight}
      value={query}
      onValueChange={(text, { reason }) => reason === "input-change" && setQuery(text)}
    >
      <Autocomplete.Input
        render={<SearchInput autoFocus label={label} placeholder={placeholder} />}
        // The list is always open, so this is a search box and no combobox.
        role="searchbox"
        aria-expanded={undefined}
        aria-haspopup={undefined}
        onKeyDown={(event) => {
          if (event.key !== "Escape" || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.preventBaseUIHandler();
          onClose();
        }}
      />
      {caution !== undefined && <output className={styles.caution}>{caution}</output>}
      <Autocomplete.List
        aria-label="Matches"
        tabIndex={0}
        className={styles.list}
        hidden={shown.length === 0}
        // A click leaves the focus in the search box.
        onMouseDown={(event) => event.preventDefault()}
      >
        {(choice: Choice, index: number) => (
          <Fragment key={index}>
            {choice.heading && (
              <div aria-hidden className={popup.heading}>
                {choice.heading}
              </div>
            )}
            <Autocomplete.Item
              index={index}
              value={choice}
              render={(props, { highlighted }) => <div {...props} aria-selected={highlighted} />}
              aria-label={choice.label}
              aria-description={typeof choice.hint === "string" ? choice.hint : undefined}
              className={clsx(popup.item, styles.row)}
              onClick={() => {
                if (onChoose) return onChoose(choice);
                onClose();
                choice.onPick();
              }}
            >
              {choice.icon}
              <span className={popup.label} title={choice.label}>
                {choice.label}
              </span>
              {choice.hint && <span className={popup.hint}>{choice.hint}</span>}
            </Autocomplete.Item>
          </Fragment>
        )}
      </Autocomplete.List>
      {found.length === 0 && <p className={styles.note}>Nothing matches.</p>}
      {found.length > MAX_SHOWN && (
        <p className={styles.note}>Type to search {found.length - MAX_SHOWN} more.</p>
      )}
    </Autocomplete.Root>
  );
}
