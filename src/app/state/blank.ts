import type { State } from "./store";

export function isBlank({ document }: State): boolean {
  for (const text of document.files.values()) if (/\S/.test(text)) return false;
  return true;
}
