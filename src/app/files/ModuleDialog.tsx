import clsx from "clsx";
import fuzzysort from "fuzzysort";
import { Check, Folder } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { fileKind } from "../../model/input/file-kinds";
import { dirOf } from "../../model/paths";
import { counted } from "../../model/wording";
import { openModule } from "../state/navigation";
import { useStore } from "../state/store";
import { closeDialog } from "../storage/dialogs";
import { Dialog } from "../ui/Dialog";
import popup from "../ui/popup.module.css";
import { SearchInput } from "../ui/TextInput";
import { useActiveRow } from "../ui/use-active-row";
import styles from "./ModuleDialog.module.css";

const MOST_SHOWN = 300;

interface Choice {
  readonly dir: string;
  readonly label: string;
  readonly files: number;
}

/** Counts files and not blocks, so that listing a thousand modules parses none of them. */
function choicesOf(paths: Iterable<string>, dirs: readonly string[]): Choice[] {
  const counts = new Map<string, number>();
  for (const path of paths) {
    if (fileKind(path) === "configuration") counts.set(dirOf(path), (counts.get(dirOf(path)) ?? 0) + 1);
  }
  const insideFirst = dirs.toSorted((a, b) => Number(a.startsWith("..")) - Number(b.startsWith("..")));
  return insideFirst.map((dir) => ({
    dir,
    label: dir || "root",
    files: counts.get(dir) ?? 0,
  }));
}

export function ModuleDialog(): ReactNode {
  const project = useStore((state) => state.project);
  const current = useStore((state) => state.module.dir);
  const [query, setQuery] = useState("");
  const all = useMemo(() => choicesOf(project.files.keys(), project.dirs()), [project]);
  const found = query.trim() === "" ? all : fuzzysort.go(query, all, { key: "label" }).map(({ obj }) => obj);
  const shown = found.slice(0, MOST_SHOWN);
  const active = useActiveRow(shown.length);
  const choose = (choice: Choice | undefined): void => {
    if (!choice) return;
    closeDialog();
    openModule(choice.dir);
  };
  return (
    <Dialog
      size="md"
      title="Go to a module"
      description={`This project has ${counted(all.length, "folder")} of Terraform.`}
      onClose={closeDialog}
    >
      <SearchInput
        label="Search modules"
        aria-controls={active.listId}
        aria-activedescendant={active.activeId}
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          active.setIndex(0);
        }}
        onKeyDown={(event) => {
          if (active.move(event) || event.key !== "Enter") return;
          event.preventDefault();
          choose(shown[active.index]);
        }}
      />
      <div id={active.listId} role="listbox" aria-label="Modules" tabIndex={0} className={styles.list}>
        {shown.map((choice, index) => (
          <div
            key={choice.dir}
            {...active.optionProps(index)}
            aria-label={choice.label}
            className={clsx(popup.item, styles.row)}
            onClick={() => choose(choice)}
          >
            {choice.dir === current ? <Check size={15} /> : <Folder size={15} />}
            <span className={styles.path}>{choice.label}</span>
            <span className={styles.count}>{counted(choice.files, "file")}</span>
          </div>
        ))}
      </div>
      {found.length === 0 && <p className={styles.note}>No folder matches.</p>}
      {found.length > shown.length && (
        <p className={styles.note}>Type to search {found.length - shown.length} more.</p>
      )}
    </Dialog>
  );
}
