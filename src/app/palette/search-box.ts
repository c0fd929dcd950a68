import { flushSync } from "react-dom";
import { create } from "zustand";
import { setPaneOpen } from "../state/panes";

export const PALETTE_SEARCH_ID = "palette-search";

export function focusPaletteSearch(): void {
  flushSync(() => setPaneOpen("palette", true));
  const input = document.getElementById(PALETTE_SEARCH_ID);
  if (!(input instanceof HTMLInputElement)) return;
  input.focus();
  input.select();
}

/** What is typed in the palette's search box. */
export const usePaletteQuery = create<{ readonly query: string }>(() => ({ query: "" }));
