import { type ReactNode, type Ref, useRef } from "react";
import { pathText } from "../../../hcl/path";
import { type Control, isMultiline, isReference, type ScalarControl } from "../../../ide/form/controls";
import type { Field } from "../../../ide/form/types";
import { pathToClear } from "../../../ide/form/collections";
import {
  isLoneWord,
  keepingHeredoc,
  placeholderOf,
  readTyped,
  readWhole,
  textOf,
} from "../../../ide/form/input-text";
import { isRequired } from "../../../ide/form/relations";
import { setField } from "../../../ide/form/set-field";
import { removeAt, setArgument } from "../../../edit/operations/arguments";
import { referAt } from "../../../edit/suggest/candidates";
import { Box, type BoxHandle, type BoxProps } from "../draft-input/DraftInput";
import type { Write } from "../draft-input/use-draft";
import { useTyping } from "../draft-input/use-typing";
import { writeWith } from "../draft-input/write-with";
import { forgetRanking } from "../suggestions/references";
import { useSuggestions } from "./use-suggestions";
import { useEditor } from "./context";

interface ScalarBoxProps {
  readonly field: Field;
  readonly control: ScalarControl;
  readonly id: string;
  readonly label: string;
  readonly invalid: boolean;
  /** Asks that the field stay this control for now, or lets it follow its value again. */
  readonly onHold: (control: Control | undefined) => void;
  readonly onEnter: BoxProps["onEnter"];
  readonly ref: Ref<BoxHandle>;
}

/** About what fits on one line of the panel. */
const LINE_LENGTH = 42;

function lookOf(field: Field, control: ScalarControl): BoxProps["look"] {
  if (control === "code") return isReference(field) ? "reference" : "code";
  return field.schema.sensitive ? "secret" : "text";
}

function linesOf(field: Field, control: ScalarControl): BoxProps["lines"] {
  const isLong = field.code.length > LINE_LENGTH;
  if (control === "code") return isLong && !isReference(field) ? "wrapped" : "some";
  if (control !== "text") return "one";
  if (isMultiline(field)) return "many";
  return isLong && field.code.includes(" ") && !field.collection ? "wrapped" : "some";
}

/** Text, a number, a truth value or code. Each valid keystroke goes straight into the document. */
export function ScalarBox({ field, control, onHold, ...rest }: ScalarBoxProps): ReactNode {
  const { target, block, readOnly } = useEditor();
  const { edit, end } = useTyping();
  const began = useRef<Field>(undefined);

  const refer = (code: string): void => {
    if (!block) return;
    onHold(undefined);
    edit(referAt(block.id, field.path, code));
    end();
  };

  const write: Write = (text, final) => {
    const whole = field.collection && !field.value ? readWhole(field.collection, text) : undefined;
    if (field.collection && whole) {
      writeWith(setArgument(target, field.collection.path, whole));
      return "done";
    }
    onHold(control);
    began.current ??= field;
    const typed = readTyped(control, control === "text" ? keepingHeredoc(began.current, text) : text);
    if (typed.kind === "unfinished") return { problem: typed.problem };
    // A lone word is a search among the references until it is entered.
    if (control === "code" && !final && !field.schema.syntax && isLoneWord(text)) return "later";
    if (typed.kind === "value") return edit(setField(target, began.current, typed.code));
    if (!field.collection) return edit(removeAt(target, pathToClear(field)));
    // Removing an item now would put the next one under the caret.
    return final ? edit(removeAt(target, pathToClear(field))) : "later";
  };

  const { suggest, choices } = useSuggestions(field, control, refer);
  const awaitsKey = field.collection !== undefined && !field.value && field.path.at(-1) === "";
  return (
    <Box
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
      onLeave={(settled) => {
        end();
        began.current = undefined;
        forgetRanking();
        if (settled) onHold(undefined);
      }}
    />
  );
}
