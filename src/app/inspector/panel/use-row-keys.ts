import { useState } from "react";

interface Rows {
  readonly contents: readonly string[];
  /** One more than the rows, for the row that will be added next. */
  readonly keys: readonly number[];
}

function follow({ contents, keys }: Rows, next: readonly string[], keepsOnlyRow = false): Rows {
  if (keepsOnlyRow && contents.length === 1 && next.length === 0)
    return { contents: next, keys: keys.slice(0, 1) };
  const gone = contents.findIndex((content, index) => content !== next[index]);
  const kept = next.length < contents.length ? keys.toSpliced(gone, contents.length - next.length) : keys;
  const fresh = Math.max(...keys) + 1;
  return {
    contents: next,
    keys: Array.from({ length: next.length + 1 }, (_, index) => kept[index] ?? fresh + index),
  };
}

/**
 * React keys for items, entries or blocks, which have no identity in the text. When one is removed
 * the others keep theirs, so that the focus and half-typed text don't pass to a neighbour.
 * With `keepsOnlyRow`, the only row stays mounted when it is removed, as the row to be added next.
 */
export function useRowKeys(contents: readonly string[], { keepsOnlyRow = false } = {}): readonly number[] {
  const [rows, setRows] = useState(() => follow({ contents: [], keys: [0] }, contents));
  const isSame =
    contents.length === rows.contents.length &&
    contents.every((text, index) => text === rows.contents[index]);
  if (isSame) return rows.keys;
  const next = follow(rows, contents, keepsOnlyRow);
  setRows(next);
  return next.keys;
}
