/** A priority queue: `pop` gives the item with the lowest cost. */
export class Heap<Item> {
  readonly #items: Item[] = [];
  readonly #costs: number[] = [];

  push(item: Item, cost: number): void {
    let at = this.#items.length;
    while (at > 0 && this.#costAt((at - 1) >> 1) > cost) at = this.#pull((at - 1) >> 1, at);
    this.#items[at] = item;
    this.#costs[at] = cost;
  }

  pop(): Item | undefined {
    const first = this.#items[0];
    const [item, cost] = [this.#items.pop(), this.#costs.pop() ?? 0];
    if (item === undefined || this.#items.length === 0) return first;
    let at = 0;
    for (;;) {
      const child = this.#costAt(2 * at + 2) < this.#costAt(2 * at + 1) ? 2 * at + 2 : 2 * at + 1;
      if (this.#costAt(child) >= cost) break;
      at = this.#pull(child, at);
    }
    this.#items[at] = item;
    this.#costs[at] = cost;
    return first;
  }

  #costAt(index: number): number {
    return index < this.#costs.length ? (this.#costs[index] as number) : Infinity;
  }

  /** Moves an item into the gap at `to`, and returns the gap that it leaves. */
  #pull(from: number, to: number): number {
    this.#items[to] = this.#items[from] as Item;
    this.#costs[to] = this.#costAt(from);
    return from;
  }
}
