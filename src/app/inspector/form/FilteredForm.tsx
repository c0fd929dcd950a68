import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Section } from "../../../ide/form/types";
import type { Problems } from "../../../ide/form/problems";
import { searchForm } from "../../../ide/form/search";
import { type Reveal, useStore } from "../../state/store";
import { SearchInput } from "../../ui/TextInput";
import { Form, type FormHandle } from "./Form";
import styles from "../panel/Panel.module.css";
import { SectionView } from "../sections/SectionView";
import { useInspector } from "../panel/view";

interface FilteredFormProps
  extends Pick<ComponentProps<typeof Form>, "subject" | "isShownByDefault" | "keepOrder" | "hasMeta"> {
  /** Absent while there is no form to show. */
  readonly section: Section | undefined;
  readonly problems: Problems;
  readonly isForThisForm: (reveal: Reveal) => boolean;
  readonly header: ReactNode;
  readonly above?: ReactNode;
  /** Shown under the fields while nothing is filtered. */
  readonly below?: ReactNode;
}

const followed = new WeakSet<Reveal>();

/** A header, the filter box, and the fields that scroll under them. */
export function FilteredForm({
  section,
  problems,
  isForThisForm,
  header,
  above,
  below,
  ...form
}: FilteredFormProps): ReactNode {
  const [filter, setFilter] = useState("");
  const handle = useRef<FormHandle>(null);
  const input = useRef<HTMLInputElement>(null);
  const matches = useMemo(() => section && searchForm(section, filter), [section, filter]);
  const revealed = useStore((state) =>
    state.revealed && isForThisForm(state.revealed) ? state.revealed : undefined,
  );
  const wantsFilter = useInspector((view) => view.wantsKeyboard);
  const isReady = section !== undefined;
  const [seen, setSeen] = useState(revealed);
  if (revealed !== seen) {
    setSeen(revealed);
    // The filter could hide the field that is asked for.
    if (revealed?.path?.length && revealed.origin !== "inspector") setFilter("");
  }

  useEffect(() => {
    if (!revealed || !isReady || followed.has(revealed) || revealed.origin === "inspector") return;
    followed.add(revealed);
    const takesFocus = revealed.focus === "inspector";
    if (revealed.path?.length) {
      handle.current?.focus(revealed.path, takesFocus);
    } else if (takesFocus) input.current?.focus();
  }, [revealed, isReady]);

  useEffect(() => {
    if (!wantsFilter) return;
    input.current?.select();
    input.current?.focus();
    useInspector.setState({ wantsKeyboard: false });
  }, [wantsFilter]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && filter !== "") {
      event.stopPropagation();
      setFilter("");
    }
    if (event.key !== "Enter") return;
    // Or else the same key would press the button, or start a line in the box, that gets the focus.
    event.preventDefault();
    handle.current?.focus(matches?.first ?? []);
  };

  return (
    <>
      <div className={styles.top}>
        {header}
        <SearchInput
          ref={input}
          label="Filter fields"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <Form ref={handle} matches={matches} className={styles.scroll} {...form}>
        {above}
        {section && <SectionView section={section} problems={problems} />}
        {!matches && below}
        {matches?.found.size === 0 && <p className={styles.faint}>No field matches “{filter.trim()}”.</p>}
        {matches?.truncated && (
          <p className={styles.faint}>
            These are the nearest matches. To find others, type a block’s name before the field’s.
          </p>
        )}
      </Form>
    </>
  );
}
