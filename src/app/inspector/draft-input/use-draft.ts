import { useEffect, useEffectEvent, useRef, useState } from "react";
import { type RefusedDraft, registerDraft, warnOfRefused } from "../../state/drafts";

/**
 * `later` waits for the end of typing: Enter, leaving the box, a save or an export. After `replaced`
 * the box shows its value again, since the text went elsewhere, as the items of a pasted list do.
 */
export type WriteResult = "done" | "replaced" | "later" | { readonly problem: string };

export type Write = (text: string, final: boolean) => WriteResult;

interface Draft {
  readonly text: string;
  readonly written: WriteResult;
  /** The value that writing it gave. When that changes, as after an undo, a written draft is stale. */
  readonly savedValue?: string;
}

export interface DraftState {
  readonly text: string;
  /** Something was typed, and the typing has not ended. */
  readonly isEdited: boolean;
  /** The text is not in the document yet. */
  readonly pending: boolean;
  readonly problem: string | undefined;
  readonly type: (text: string) => void;
  /** Ends the typing, with other text if that is given. False when the text is not valid. */
  readonly finish: (text?: string) => boolean;
  readonly discard: () => void;
}

function problemOf(written: WriteResult | undefined): string | undefined {
  return typeof written === "object" ? written.problem : undefined;
}

/**
 * Keeps what is typed as it was typed, while the document holds its last valid form. If the typing
 * ends with text that is not valid, `revert` takes that form out again: `1,000` must not leave 1.
 */
export function useDraft(field: string, value: string, write: Write, revert?: () => void): DraftState {
  const [draft, setDraft] = useState<Draft>();
  // Leaving a box and unmounting it can both come before the next render.
  const unwritten = useRef<string>(undefined);
  if (draft?.written === "done" && draft.savedValue !== value) {
    setDraft(draft.savedValue === undefined ? { ...draft, savedValue: value } : undefined);
  }

  const put = (text: string, final: boolean): WriteResult => {
    unwritten.current = undefined;
    const result = write(text, final);
    const written = result === "replaced" ? "done" : result;
    if (written !== "done") unwritten.current = text;
    if (final && problemOf(written) !== undefined) revert?.();
    setDraft(result === "replaced" || (final && written === "done") ? undefined : { text, written });
    return written;
  };
  const discard = (): void => {
    unwritten.current = undefined;
    setDraft(undefined);
  };
  const finish = (text = unwritten.current): boolean => {
    if (text !== undefined) return put(text, true) === "done";
    discard();
    return true;
  };

  const pending = draft !== undefined && draft.written !== "done";
  const flush = useEffectEvent((): RefusedDraft | undefined => {
    const problem = unwritten.current === undefined ? undefined : problemOf(put(unwritten.current, true));
    return problem === undefined ? undefined : { field, problem };
  });
  useEffect(() => (pending ? registerDraft(() => flush()) : undefined), [pending]);
  // The box goes away, as when another block is selected, and its text with it.
  useEffect(
    () => () => {
      const refused = flush();
      if (refused) warnOfRefused(refused);
    },
    [],
  );

  return {
    text: draft?.text ?? value,
    isEdited: draft !== undefined,
    pending,
    problem: problemOf(draft?.written),
    type: (text) => put(text, false),
    finish,
    discard,
  };
}
