import { type KeyboardEvent, useState } from "react";
import type { Option } from "./OptionList";

/** What is typed and where the caret is; nothing when the list was opened to look through it all. */
export type Query = { readonly text: string; readonly caret: number } | undefined;

export type Suggest = (query: Query) => readonly Option[];

export interface Options {
  readonly list: readonly Option[];
  readonly active: number;
  readonly open: (query: Query) => void;
  readonly close: () => void;
  /** Whether the key was the list's. */
  readonly handleKey: (event: KeyboardEvent, pick: (option: Option) => void) => boolean;
}

export function useOptions(suggest: Suggest | undefined): Options {
  const [state, setState] = useState<{ readonly query: Query; readonly active: number }>();
  const list = (state && suggest?.(state.query)) ?? [];
  const active = state?.active ?? -1;
  const close = (): void => setState(undefined);

  const handleKey = (event: KeyboardEvent, pick: (option: Option) => void): boolean => {
    if (!state || list.length === 0) return false;
    const option = list[active];
    if (event.key === "ArrowDown") setState({ ...state, active: (active + 1) % list.length });
    else if (event.key === "ArrowUp") setState({ ...state, active: (active < 1 ? list.length : active) - 1 });
    else if (event.key === "Escape") close();
    else if (event.key === "Enter" && option) pick(option);
    else return false;
    return true;
  };

  // Nothing is highlighted at first, so Enter keeps what was typed.
  return { list, active, open: (query) => setState({ query, active: -1 }), close, handleKey };
}
