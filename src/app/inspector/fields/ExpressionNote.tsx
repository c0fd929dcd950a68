import { Braces } from "lucide-react";
import type { ReactNode } from "react";
import { checkCode } from "../../../edit/operations/values";
import type { Code } from "../../../hcl/print";
import type { Field } from "../../../ide/form/types";
import styles from "./Notes.module.css";

/** What was typed into a text field, and the code that it was taken for. */
export interface DetectedExpression {
  readonly text: string;
  readonly code: Code;
}

interface ExpressionNoteProps {
  readonly field: Field;
  readonly detected: DetectedExpression;
  readonly onKeepAsText: (text: string) => void;
}

/** Writing code formats it, so white space doesn't count. */
function holds(field: Field, code: Code): boolean {
  const written = checkCode(code);
  return "source" in written && written.source.replaceAll(/\s/g, "") === field.code.replaceAll(/\s/g, "");
}

/** Says that typed text was taken as code, for as long as the field holds that code. */
export function ExpressionNote({ field, detected, onKeepAsText }: ExpressionNoteProps): ReactNode {
  if (!holds(field, detected.code)) return null;
  return (
    <p className={styles.detected}>
      <Braces size={11} />
      <output>Taken as an expression.</output>
      <button
        type="button"
        // Leaving the box could resize it, and move this button from under the pointer.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => onKeepAsText(detected.text)}
      >
        Keep as text
      </button>
    </p>
  );
}
