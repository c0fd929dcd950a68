import type { State } from "./store";

export function isBlank({ document, module }: State): boolean {
  if (module.blocks.length > 0) return false;
  for (const text of document.files.values()) if (/\S/.test(text)) return false;
  return true;
}
