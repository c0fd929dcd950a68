import { type ReactNode, type Ref, useRef, useState } from "react";
import { pathText } from "../../../hcl/path";
import { type Control, isMultiline, isReference, type ScalarControl } from "../../../ide/form/controls";
import type { Field } from "../../../ide/form/types";
import { pathToClear } from "../../../ide/form/collections";
import { isBareName, keepingHeredoc, placeholderOf, parseInput, textOf } from "../../../ide/form/input-text";
import { isRequired } from "../../../ide/form/relations";
import { setField } from "../../../ide/form/edits";
import { removeAt, setArgument } from "../../../edit/operations/arguments";
import { referAt } from "../../../edit/suggest/candidates";
import { DraftInput, type DraftInputHandle, type DraftInputProps } from "../draft-input/DraftInput";
import type { Write } from "../draft-input/use-draft";
import { useTyping } from "../draft-input/use-typing";
import { forgetRanking } from "../suggestions/references";
import { useSuggestions } from "./use-suggestions";
import { useEditor, writtenIn } from "./context";
import { type Code, literal } from "../../../hcl/print";
import { detectExpression } from "../../../ide/form/detect-expression";
import { pasteItems } from "../../../ide/form/paste-collection";
import { markCleared } from "../../state/needed";
import { useStore } from "../../state/store";
import { type DetectedExpression, ExpressionNote } from "./ExpressionNote";
import { takesReference } from "../../../ide/form/reference-candidates";

interface ScalarInputProps {
  readonly field: Field;
  readonly control: ScalarControl;
  readonly id: string;
  readonly label: string;
  readonly invalid: boolean;
  /** Asks that the field stay this control for now, or lets it follow its value again. */
  readonly onLockControl: (control: Control | undefined) => void;
  readonly onEnter: DraftInputProps["onEnter"];
  readonly ref: Ref<DraftInputHandle>;
}

/** About what fits on one line of the panel. */
const LINE_LENGTH = 42;

function lookOf(field: Field, control: ScalarControl): DraftInputProps["look"] {
  if (control === "code") return isReference(field) ? "reference" : "code";
  return field.schema.sensitive ? "secret" : "text";
}

function linesOf(field: Field, control: ScalarControl): DraftInputProps["lines"] {
  const isLong = field.code.length > LINE_LENGTH;
  if (control === "code") return isLong && !isReference(field) ? "wrapped" : "some";
  if (control !== "text") return "one";
  if (isMultiline(field)) return "many";
  return isLong && field.code.includes(" ") && !field.collection ? "wrapped" : "some";
}

/** A string, a number, a bool or an expression. Each valid keystroke goes straight into the document. */
export function ScalarInput({ field, control, onLockControl, ...rest }: ScalarInputProps): ReactNode {
  const { target, block, readOnly, focus } = useEditor();
  const { edit, revert, end } = useTyping();
  const fieldOnFocus = useRef<Field>(undefined);
  const [detected, setDetected] = useState<DetectedExpression>();

  const finish = (settled: boolean): void => {
    end();
    fieldOnFocus.current = undefined;
    forgetRanking();
    if (settled) onLockControl(undefined);
  };

  const refer = (code: string): void => {
    if (!block) return;
    setDetected(undefined);
    edit(referAt(block.id, field.path, code));
    finish(true);
  };

  const keepAsText = (text: string): void => {
    setDetected(undefined);
    edit(setField(target, field, literal(text)));
    finish(true);
  };

  const expressionIn = (text: string, original: Field): Code | undefined => {
    const place = writtenIn(useStore.getState(), { target });
    return place && takesReference(place.block, field)
      ? detectExpression(text, { ...place, field: original })
      : undefined;
  };

  const write: Write = (typed, final) => {
    const original = (fieldOnFocus.current ??= field);
    const pasted = pasteItems(target, original, typed);
    if (pasted) {
      const result = edit(pasted.operation);
      if (result !== "done") return result;
      finish(true);
      focus([...field.path.slice(0, -1), pasted.end]);
      return "replaced";
    }
    onLockControl(control);
    const text = control === "text" ? keepingHeredoc(original, typed) : typed;
    const code = control === "text" ? expressionIn(text, original) : undefined;
    setDetected(code && { text, code });
    if (code) return edit(setArgument(target, field.path, code));
    const parsed = parseInput(control, text);
    if (parsed.kind === "unfinished") return { problem: parsed.problem };
    // A bare name is a search among the references until it is entered.
    if (control === "code" && !final && !field.schema.syntax && isBareName(text)) return "later";
    if (parsed.kind === "value") return edit(setField(target, original, parsed.code));
    if (block && original.value) markCleared(block.id, field.path);
    if (!field.collection) return edit(removeAt(target, pathToClear(field)));
    // Removing an item now would put the next one under the caret.
    return final ? edit(removeAt(target, pathToClear(field))) : "later";
  };

  const { suggest, choices } = useSuggestions(field, control, refer);
  const awaitsKey = field.collection !== undefined && !field.value && field.path.at(-1) === "";
  return (
    <>
      <DraftInput
        {...rest}
        place={pathText(field.path)}
        value={textOf(control, field)}
        write={write}
        suggest={suggest}
        choices={choices}
        look={lookOf(field, control)}
        lines={linesOf(field, control)}
        readOnly={readOnly}
        disabled={awaitsKey}
        placeholder={placeholderOf(control, field)}
        aria-required={isRequired(field)}
        aria-describedby={field.schema.description ? `${rest.id}-about` : undefined}
        revert={revert}
        onFinish={finish}
      />
      {detected && <ExpressionNote field={field} detected={detected} onKeepAsText={keepAsText} />}
    </>
  );
}
