import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { pathText } from "../../../hcl/path";
import { expression } from "../../../hcl/print";
import { isScalar, literalControlOf } from "../../../ide/form/controls";
import type { Field } from "../../../ide/form/types";
import { partOf, partsOf } from "../../../ide/form/collections";
import { type Problems, remainingProblems, problemsUnder } from "../../../ide/form/problems";
import { pasteEntries } from "../../../ide/form/paste-collection";
import { renameKey, setArgument } from "../../../edit/operations/arguments";
import { type RefusedDraft, registerDraft, warnOfRefused } from "../../state/drafts";
import { DraftInput } from "../draft-input/DraftInput";
import type { Write } from "../draft-input/use-draft";
import { writeWith } from "../draft-input/use-typing";
import { useRowKeys } from "../panel/use-row-keys";
import { useEditor } from "./context";
import styles from "./Field.module.css";
import { type FieldProps, NestedField } from "./nested";
import { ProblemNotes } from "./ProblemNotes";
import clsx from "clsx";
import notes from "./Notes.module.css";

export function MapControl({ field, problems }: FieldProps): ReactNode {
  const { readOnly } = useEditor();
  const entries = partsOf(field);
  const keys = entries.map((entry) => String(entry.path.at(-1)));
  const rowKeys = useRowKeys(keys);
  return (
    <div className={styles.parts}>
      {(readOnly ? entries : [...entries, undefined]).map((entry, index) => (
        <MapRow key={rowKeys[index]} map={field} entry={entry} keys={keys} problems={problems} />
      ))}
      <ProblemNotes problems={remainingProblems(problems, entries)} readOnly={readOnly} />
    </div>
  );
}

interface MapRowProps {
  readonly map: Field;
  /** Absent in the last row, which becomes an entry once it has a key and a value. */
  readonly entry: Field | undefined;
  readonly keys: readonly string[];
  readonly problems: Problems;
}

/** A key is written with its value. Without one, a save, an export and closing the form each warn of it. */
function useUnsavedKeyWarning(field: string, key: string): void {
  const unsaved = useEffectEvent((): RefusedDraft | undefined =>
    key === "" ? undefined : { field, problem: `The key “${key}” has no value.` },
  );
  useEffect(() => {
    const unregister = registerDraft(() => unsaved());
    return () => {
      unregister();
      const refused = unsaved();
      if (refused) warnOfRefused(refused);
    };
  }, []);
}

function MapRow({ map, entry, keys, problems }: MapRowProps): ReactNode {
  const { target, readOnly, focus } = useEditor();
  const [newKey, setNewKey] = useState("");
  if (newKey !== "" && (entry || keys.includes(newKey))) setNewKey("");
  const place = pathText(map.path);
  useUnsavedKeyWarning(place, newKey);
  const key = entry ? String(entry.path.at(-1)) : newKey;
  const field = entry ?? partOf(map, key);
  if (!field) return null;
  const control = literalControlOf(field);

  const write: Write = (text, final) => {
    if (entry && text === key) return "done";
    if (keys.includes(text)) {
      setNewKey("");
      return final ? { problem: "This key is in use." } : "later";
    }
    if (entry) {
      if (!final) return "later";
      return text === "" ? { problem: "Enter a key." } : writeWith(renameKey(target, entry.path, text));
    }
    const pasted = pasteEntries(target, map, text);
    if (pasted) {
      setNewKey("");
      const result = writeWith(pasted);
      return result === "done" ? "replaced" : result;
    }
    if (isScalar(control) || text === "") {
      setNewKey(text);
      return "done";
    }
    const empty = expression(control === "list" ? "[]" : "{}");
    return final ? writeWith(setArgument(target, [...map.path, text], empty)) : "later";
  };

  const keyBox = (
    <div className={styles.key} data-key>
      <DraftInput
        label={entry ? "Key" : map.name}
        place={place}
        value={key}
        placeholder={entry ? "Key" : "Add a key"}
        write={write}
        revert={() => setNewKey("")}
        readOnly={readOnly}
        onEnter={(text) => text !== "" && focus([...map.path, text])}
      />
    </div>
  );
  return (
    <>
      <NestedField
        field={field}
        problems={problemsUnder(problems, field.path)}
        lead={keyBox}
        label={entry ? key : "Value"}
        onEnter={() => focus([...map.path, ""])}
      />
      {newKey !== "" && (
        <p className={clsx(notes.note, notes.unsaved)}>This key is not saved until it has a value.</p>
      )}
    </>
  );
}
