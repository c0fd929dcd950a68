import { type KeyboardEvent, useId, useState } from "react";

const STEPS = new Map([
  ["ArrowDown", 1],
  ["ArrowUp", -1],
  ["PageDown", 10],
  ["PageUp", -10],
]);

export interface ActiveRow {
  /** -1 when no row is active. */
  readonly index: number;
  readonly listId: string;
  /** For `aria-activedescendant`. */
  readonly activeId: string | undefined;
  readonly idOf: (index: number) => string;
  readonly setIndex: (index: number) => void;
  /** Returns whether the key was one that moves. */
  readonly move: (event: KeyboardEvent) => boolean;
}

/**
 * The row that Enter would choose, moved by the arrow keys in the search box. Base UI's Autocomplete
 * is not used here: with an empty search the palette is a tree with folders, which it can't navigate.
 */
export function useActiveRow(count: number): ActiveRow {
  const listId = useId();
  const [chosen, setIndex] = useState(-1);
  const index = Math.min(chosen, count - 1);
  const idOf = (position: number): string => `${listId}-${position}`;
  const move = (event: KeyboardEvent): boolean => {
    const step = STEPS.get(event.key);
    if (step === undefined) return false;
    event.preventDefault();
    const next = Math.max(0, Math.min(count - 1, index + step));
    setIndex(next);
    document.getElementById(idOf(next))?.scrollIntoView({ block: "nearest" });
    return true;
  };
  return { index, listId, activeId: index < 0 ? undefined : idOf(index), idOf, setIndex, move };
}
