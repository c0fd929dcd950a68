import { useRef } from "react";
import { type TypingSession, startTypingSession } from "../../../ide/form/typing-session";
import type { Operation } from "../../../edit/operations/types";
import type { WriteResult } from "./use-draft";
import { run } from "../../state/editing";
import { transaction } from "../../../edit/operations/apply";

export interface Typing {
  readonly edit: (operation: Operation) => WriteResult;
  /** Takes back all that was typed. It leaves no step to undo, unless `undoable` asks for one. */
  readonly revert: (options?: { readonly undoable: boolean }) => void;
  /** Call it when the box is left. */
  readonly end: () => void;
}

let sessionCount = 0;

/** All that is typed between focusing a box and leaving it is one edit, and one step to undo. */
export function useTyping(): Typing {
  const session = useRef<{ readonly key: string; readonly retype: TypingSession }>(undefined);
  return {
    edit: (operation) => {
      session.current ??= { key: `field ${sessionCount++}`, retype: startTypingSession() };
      return writeWith(session.current.retype(operation), session.current.key);
    },
    revert: (options) => {
      if (!session.current) return;
      const { retype, key } = session.current;
      writeWith(
        retype(() => transaction("Discard the typing")),
        options?.undoable ? undefined : key,
      );
    },
    end: () => {
      session.current = undefined;
    },
  };
}

/** Runs what a box writes. A refusal shows under the box, beside the text that caused it. */
export function writeWith(operation: Operation, coalesce?: string): WriteResult {
  const outcome = run(operation, { coalesce, quiet: true });
  return outcome.kind === "refusal" ? { problem: outcome.reason } : "done";
}
