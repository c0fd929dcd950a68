const POINTS_A_ROUND = 7;
/** A wider gap would take more rounds to close than it is worth. */
const WIDEST_GAP = 100_000;

export interface Edge {
  /** The last accepted point, once its outer neighbour is known to be rejected. */
  readonly bound: number | undefined;
  readonly probes: readonly number[];
}

/** Closes in on the upper (`direction` 1) or lower (-1) end of the accepted whole numbers. */
export function findEdge(accepted: readonly number[], rejected: readonly number[], direction: 1 | -1): Edge {
  const inner = Math.max(...accepted.map((point) => point * direction));
  const outer = Math.min(...rejected.map((point) => point * direction).filter((point) => point > inner));
  if (!Number.isFinite(inner) || !Number.isFinite(outer)) return { bound: undefined, probes: [] };
  const gap = outer - inner;
  if (gap <= 1) return { bound: inner * direction + 0, probes: [] };
  const step = gap > WIDEST_GAP ? 0 : gap / (POINTS_A_ROUND + 1);
  // The first point is the next number, since the last accepted one is often the edge itself.
  const points = Array.from(
    { length: POINTS_A_ROUND + 1 },
    (_, i) => inner + Math.max(1, Math.ceil(step * i)),
  );
  const isTooWide = step === 0 && accepted.includes((inner - 1) * direction);
  return { bound: undefined, probes: isTooWide ? [] : points.map((point) => point * direction + 0) };
}

/** The numbers in a message, each with its neighbours. */
export function numbersNear(text: string): number[] {
  const numbers = (
    text.replace(/(?<=\d),(?=\d{3}\b)/g, "").match(/(?<![\w.])-?\d{1,10}(?![\w.]\d)/g) ?? []
  ).map(Number);
  return [...new Set(numbers)].slice(0, 24).flatMap((number) => [number - 1, number, number + 1]);
}
