import { useRef } from "react";
import { type Retyping, retyping } from "../../../ide/form/typing-session";
import type { Operation } from "../../../edit/operations/types";
import type { Written } from "./use-draft";
import { writeWith } from "./write-with";

export interface Typing {
  readonly edit: (operation: Operation) => Written;
  /** Call it when the box is left. */
  readonly end: () => void;
}

let stretches = 0;

/** All that is typed during one stay in a box is one edit, and one step to undo. */
export function useTyping(): Typing {
  const stretch = useRef<{ readonly key: string; readonly retype: Retyping }>(undefined);
  return {
    edit: (operation) => {
      stretch.current ??= { key: `field ${stretches++}`, retype: retyping() };
      return writeWith(stretch.current.retype(operation), stretch.current.key);
    },
    end: () => {
      stretch.current = undefined;
    },
  };
}
