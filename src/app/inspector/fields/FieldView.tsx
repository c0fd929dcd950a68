import clsx from "clsx";
import { memo, type ReactNode, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { pathText } from "../../../hcl/path";
import { documentKindOf } from "../../../ide/documents/kind";
import { type Control, controlOf, isScalar, literalControlOf } from "../../../ide/form/controls";
import { objectSection } from "../../../ide/form/collections";
import { missingValueProblem } from "../../../ide/form/problems";
import { isNeeded } from "../../state/needed";
import type { DraftInputHandle } from "../draft-input/DraftInput";
import { useEditor } from "./context";
import { DefaultNote } from "./DefaultNote";
import { Description } from "./Description";
import { DocumentButton } from "./DocumentButton";
import styles from "./Field.module.css";
import { FieldActions } from "./FieldActions";
import { FieldLabel } from "./FieldLabel";
import { ListControl } from "./ListControl";
import { MachineNote } from "./MachineNote";
import { MapControl } from "./MapControl";
import { type FieldViewProps, NestedSection } from "./nested";
import { ValuePreview } from "./ValuePreview";
import { ConflictNote, ProblemNotes } from "./ProblemNotes";
import { ScalarInput } from "./ScalarInput";

function FieldRow({
  field,
  problems: all,
  conflict,
  lead,
  label = field.name,
  onEnter,
}: FieldViewProps): ReactNode {
  const editor = useEditor();
  const id = useId();
  const box = useRef<DraftInputHandle>(null);
  const [chosen, setChosen] = useState<"code" | "literal">();
  // The control is locked while it is being typed in, whatever its value becomes.
  const [lockedControl, setLockedControl] = useState<Control>();
  const [explained, setExplained] = useState(false);
  const fitting = chosen === "literal" && !field.value ? literalControlOf(field) : controlOf(field);
  const control = lockedControl ?? (chosen === "code" ? "code" : fitting);
  const scalar = isScalar(control);
  // A new document is written as a function call, which a variable file or a default can't hold.
  const mayHoldDocument =
    scalar &&
    !editor.readOnly &&
    (field.code.length > 2 || (editor.block !== undefined && !field.schema.syntax));
  const document = mayHoldDocument ? documentKindOf(field, editor.block?.type ?? "") : undefined;
  const missingValue = missingValueProblem(all, field);
  const problems = missingValue ? all.filter((problem) => problem !== missingValue) : all;
  // One of several fields is required. Its note says which, so the label only marks it.
  const neededChoice = field.value
    ? undefined
    : problems.find((problem) => isNeeded(problem) && problem.path?.length === field.path.length);
  const invalid = all.some((problem) => problem.severity === "error" && !isNeeded(problem));
  const choose = (mode: typeof chosen): void => {
    setLockedControl(undefined);
    setChosen(mode);
  };

  const keep = (): void => {
    editor.keep(field.path);
    if (field.section.schema.open && !field.collection) editor.name(field.path);
  };

  const browse = (): void => {
    // Code for as long as the box has the focus, and after that only if a reference was picked.
    flushSync(() => setLockedControl("code"));
    box.current?.browse();
  };

  const description = !field.collection && (
    <Description
      id={`${id}-about`}
      text={field.schema.description}
      open={explained}
      onOpenChange={setExplained}
    />
  );

  // A new entry that will hold a list, map or object is only its key until that is entered.
  const isKeyOnly = lead !== undefined && !field.value && !scalar;

  return (
    <div
      data-path={pathText(field.path)}
      className={clsx(
        field.collection ? styles.part : styles.field,
        !scalar && !isKeyOnly && styles.compound,
      )}
      onFocus={keep}
    >
      {field.collection ? (
        lead
      ) : (
        <FieldLabel field={field} boxId={id} missingValue={missingValue ?? neededChoice} />
      )}
      {field.collection && !lead && !scalar && (
        <span className={styles.position}>Item {Number(field.path.at(-1)) + 1}</span>
      )}
      {!scalar && description}
      {!scalar && !field.collection && <DefaultNote field={field} />}
      <div className={styles.control} hidden={isKeyOnly}>
        {scalar && (
          <ScalarInput
            ref={box}
            field={field}
            control={control}
            id={id}
            label={label}
            invalid={invalid}
            onLockControl={setLockedControl}
            onEnter={onEnter}
          />
        )}
        {control === "list" && !isKeyOnly && <ListControl field={field} problems={problems} />}
        {control === "map" && !isKeyOnly && <MapControl field={field} problems={problems} />}
        {control === "object" && !isKeyOnly && (
          <div role="group" aria-label={label} className={styles.object}>
            <NestedSection section={objectSection(field)} problems={problems} />
          </div>
        )}
      </div>
      <FieldActions
        field={field}
        control={control}
        onChoose={choose}
        onExplain={explained ? undefined : () => setExplained(true)}
        onBrowse={browse}
      />
      {document && <DocumentButton field={field} kind={document} />}
      {/* On one line, a document's value would be a wall of escapes. */}
      {!(document && field.code.includes("\n")) && <ValuePreview field={field} isScalar={scalar} />}
      <MachineNote field={field} />
      {scalar && <ProblemNotes problems={problems} readOnly={editor.readOnly} />}
      {!invalid && <ConflictNote text={conflict} />}
      {scalar && description}
    </div>
  );
}

/** What an argument shows depends on its own text alone; a part of a value also depends on the rest of it. */
function isUnchanged(before: FieldViewProps, after: FieldViewProps): boolean {
  const { field } = after;
  return (
    !field.collection &&
    !field.section.owner &&
    pathText(before.field.path) === pathText(field.path) &&
    before.field.code === field.code &&
    before.field.schema === field.schema &&
    before.problems === after.problems &&
    before.conflict === after.conflict
  );
}

export const FieldView = memo(FieldRow, isUnchanged);
