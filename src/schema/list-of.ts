/** "a, b or c". Of many more than `most` items, the rest are counted: "a, b and 5 more". */
export function listOf(items: readonly string[], conjunction: "and" | "or", most = Infinity): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}
