import {
  type KeyboardEvent,
  lazy,
  type ReactNode,
  Suspense,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import {
  type Folder,
  isFolder,
  providerFolders,
  type Row,
  servicesFolder,
  visibleRows,
} from "../../ide/palette/browse";
import { entryKey, LANGUAGE_ENTRIES } from "../../ide/palette/entries";
import { moduleFolders, withModules } from "../../ide/palette/modules";
import { searchableOf, searchPalette } from "../../ide/palette/search";
import { loadSchemaAction } from "../schemas/actions";
import { useStore } from "../state/store";
import { warmUp } from "../state/warm-up";
import { Button } from "../ui/Button";
import { Kbd } from "../ui/Kbd";
import { Spinner } from "../ui/Spinner";
import { SearchInput } from "../ui/TextInput";
import { useActiveRow } from "./use-active-row";
import { addEntry, addFirstMatch, useQuestion } from "./add-entry";
import styles from "./Palette.module.css";
import { PaletteRow } from "./PaletteRow";
import { PALETTE_SEARCH_ID, usePaletteQuery } from "./search-box";
import {
  availableTypes,
  loadServiceNames,
  moduleToOffer,
  useServiceNames,
  useTypeLoading,
} from "./available-types";

const AddQuestion = lazy(async () => ({ default: (await import("./AddQuestion")).AddQuestion }));

const PAGE = 60;

const LANGUAGE: Folder = {
  id: "language",
  title: "Terraform",
  note: "",
  defaultOpen: true,
  children: () => LANGUAGE_ENTRIES,
};

export function Palette(): ReactNode {
  // They are among the types once they have loaded.
  useServiceNames();
  const types = useStore((state) => availableTypes(state));
  const question = useQuestion((state) => state.question);
  const query = usePaletteQuery((state) => state.query);
  const [limit, setLimit] = useState(PAGE);
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  const scroller = useRef<HTMLDivElement>(null);

  useEffect(() => warmUp(types, searchableOf), [types]);

  const searching = query.trim() !== "";
  const { loading, failed, retry } = useTypeLoading(searching);
  const wantsServices = useStore(({ module }) => module.blocks.length > 0) || opened.size > 0;
  useEffect(() => {
    // A search tries again, and says if it fails.
    if (wantsServices) loadServiceNames().catch(() => undefined);
  }, [wantsServices]);
  const open = useStore(moduleToOffer);
  const found = useMemo(() => withModules(searchPalette(types, query), open, query), [types, open, query]);
  const tree = useMemo(
    () =>
      visibleRows(
        [...servicesFolder(types), LANGUAGE, ...moduleFolders(open), ...providerFolders(types)],
        opened,
      ),
    [types, open, opened],
  );
  const rows: Row[] = searching
    ? found.slice(0, limit).map((item) => ({ id: entryKey(item), depth: 0, item }))
    : tree;
  const active = useActiveRow(rows.length);

  const search = (text: string): void => {
    usePaletteQuery.setState({ query: text });
    setLimit(PAGE);
    active.setIndex(text.trim() === "" ? -1 : 0);
    scroller.current?.scrollTo(0, 0);
  };
  const toggle = (row: Row, open: boolean): void => setOpened(new Map(opened).set(row.id, open));
  const choose = (row: Row): void => (isFolder(row.item) ? toggle(row, !row.open) : void addEntry(row.item));
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const row = rows[active.index];
    if (active.move(event) || event.nativeEvent.isComposing) return;
    if (event.key === "Enter") {
      event.preventDefault();
      if (searching && loading && active.index <= 0) void addFirstMatch(query);
      else if (row) choose(row);
      else return;
      if (searching) search("");
    } else if (event.key === "Escape") {
      // The second Escape hands the keyboard back to the canvas, with the selection as it is.
      event.preventDefault();
      if (searching) search("");
      else event.currentTarget.blur();
    } else if (row?.open !== undefined && /^Arrow(Left|Right)$/.test(event.key))
      toggle(row, event.key === "ArrowRight");
  };

  return (
    <section aria-label="Palette" className={styles.palette}>
      <div className={styles.header}>
        <SearchInput
          id={PALETTE_SEARCH_ID}
          label="Search resources"
          aria-controls={rows.length > 0 ? active.listId : undefined}
          aria-activedescendant={active.activeId}
          trailing={<Kbd keys={searching ? "↵" : "/"} decorative />}
          value={query}
          onChange={(event) => search(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div ref={scroller} className={styles.scroller}>
        {rows.length > 0 && (
          <div
            id={active.listId}
            role={searching ? "listbox" : "tree"}
            aria-label={searching ? "Matching types" : "Types"}
            aria-activedescendant={active.activeId}
            tabIndex={0}
            onFocus={({ target }) =>
              target.matches(":focus-visible") && active.setIndex(Math.max(0, active.index))
            }
            onKeyDown={onKeyDown}
          >
            {rows.map((row, index) => (
              <PaletteRow
                key={`${index} ${row.id}`}
                id={active.idOf(index)}
                row={row}
                found={searching}
                aria-selected={index === active.index}
                onClick={({ detail }) => {
                  active.setIndex(index);
                  // A double click adds one block, not two.
                  if (detail < 2 || isFolder(row.item)) choose(row);
                }}
              />
            ))}
          </div>
        )}
        <div className={styles.status}>
          {loading && <Spinner label="Loading types…" />}
          {failed && (
            <>
              <p role="alert">The list of types didn't load.</p>
              <Button size="sm" onClick={retry}>
                Try again
              </Button>
            </>
          )}
          {searching && !loading && !failed && rows.length === 0 && (
            <output>No type matches. For a provider that isn't bundled, load its schema below.</output>
          )}
          {searching && found.length > limit && (
            <Button size="sm" onClick={() => setLimit(limit + 4 * PAGE)}>
              Show more of {found.length.toLocaleString("en")}
            </Button>
          )}
        </div>
      </div>
      <div className={styles.footer}>
        <Button variant="ghost" size="sm" icon={loadSchemaAction.icon} onClick={loadSchemaAction.run}>
          {loadSchemaAction.title}
        </Button>
      </div>
      <Suspense>{question && <AddQuestion {...question} />}</Suspense>
    </section>
  );
}
