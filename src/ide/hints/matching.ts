import type { Hint } from "./types";

/** Those that hold every word of the text, in their value or detail. Those that begin with it come first. */
export function matching<Item extends Hint>(items: readonly Item[], text: string): Item[] {
  const typed = text.trim().toLowerCase();
  const words = typed.split(/\s+/);
  const found = items.filter(({ value, detail = "" }) => {
    const all = `${value} ${detail}`.toLowerCase();
    return words.every((word) => all.includes(word));
  });
  const rank = ({ value, detail = "" }: Item): number =>
    value.toLowerCase().startsWith(typed) ? 0 : ` ${detail.toLowerCase()}`.includes(` ${typed}`) ? 1 : 2;
  return found.sort((a, b) => rank(a) - rank(b));
}
