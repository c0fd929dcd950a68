type Work = Generator<void, void>;

/** Steps that are quicker than this share a task. */
const SLICE_MS = 4;

export function runAtOnce(work: Work): void {
  while (!work.next().done);
}

/** Runs one piece of work at a time, and lets the browser have its turn where the work yields. */
export class Steps {
  #work: Work | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** A step may call back into whatever started it. */
  readonly #running = new Set<Work>();
  readonly #callbacks: (() => void)[] = [];

  get isUnderWay(): boolean {
    return this.#work !== undefined;
  }

  /** Takes the place of any work that is under way. The first step runs in a task of its own. */
  start(work: Work): void {
    this.#work = work;
    this.#continueLater();
  }

  finish(): void {
    this.#runUntil(Infinity);
  }

  cancel(): void {
    this.#work = undefined;
    clearTimeout(this.#timer);
    for (const callback of this.#callbacks.splice(0)) callback();
  }

  /** Calls back when no work is under way, which may be now. */
  afterwards(callback: () => void): void {
    if (this.#work) this.#callbacks.push(callback);
    else callback();
  }

  #continueLater(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#runUntil(performance.now() + SLICE_MS));
  }

  #runUntil(deadline: number): void {
    for (let work = this.#work; work && !this.#running.has(work); work = this.#work) {
      if (performance.now() > deadline) return this.#continueLater();
      let isDone = true;
      this.#running.add(work);
      try {
        isDone = work.next().done === true;
      } finally {
        this.#running.delete(work);
        if (isDone && this.#work === work) this.cancel();
      }
    }
  }
}
