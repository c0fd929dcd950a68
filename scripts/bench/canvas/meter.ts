import type { CDPSession, Page } from "@playwright/test";

const WARM_UP_STEPS = 10;
const WATCH_LONG_TASKS = `window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" })`;
/** The window is longer than the delay before the checks of a large module. */
const QUIET = { windowMs: 400, busyMs: 8 };

/** Reads the CPU time of a page's main thread, which other work on the machine hardly changes. */
export class Meter {
  readonly page: Page;
  readonly #session: CDPSession;

  private constructor(page: Page, session: CDPSession) {
    this.page = page;
    this.#session = session;
  }

  static async attach(page: Page): Promise<Meter> {
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    await page.evaluate(WATCH_LONG_TASKS);
    return new Meter(page, session);
  }

  async #metric(name: string): Promise<number> {
    const { metrics } = await this.#session.send("Performance.getMetrics");
    const metric = metrics.find((candidate) => candidate.name === name);
    if (!metric) throw new Error(`Chromium doesn't report ${name}.`);
    return metric.value;
  }

  async #busyMs(): Promise<number> {
    return (await this.#metric("TaskDuration")) * 1000;
  }

  async heapMegabytes(): Promise<number> {
    await this.#session.send("HeapProfiler.collectGarbage");
    return (await this.#metric("JSHeapUsedSize")) / 1e6;
  }

  async untilQuiet(): Promise<void> {
    for (let before = -Infinity, now = await this.#busyMs(); now - before > QUIET.busyMs; ) {
      await this.page.waitForTimeout(QUIET.windowMs);
      [before, now] = [now, await this.#busyMs()];
    }
  }

  async cost(work: () => Promise<void>): Promise<number> {
    const before = await this.#busyMs();
    await work();
    return (await this.#busyMs()) - before;
  }

  /** A task that is queued in a frame's callback runs once that frame is painted. */
  async #painted(): Promise<void> {
    const expression = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))";
    await this.#session.send("Runtime.evaluate", { expression, awaitPromise: true });
  }

  async #run(from: number, count: number, step: (index: number) => Promise<void>): Promise<void> {
    for (let index = from; index < from + count; index++) {
      await step(index);
      await this.#painted();
    }
  }

  /** The longest task of the main thread since the last call, by the clock. Chromium reports only those of 50 ms or more. */
  async takeLongestTaskMs(): Promise<number> {
    return this.page.evaluate<number>("Math.max(0, ...window.longTasks.splice(0))");
  }

  /** The mean cost of a step and of all the work that it sets off, however late that starts. */
  async costPerFinishedStep(count: number, step: (index: number) => Promise<void>): Promise<number> {
    await this.untilQuiet();
    let total = 0;
    for (let index = 0; index < WARM_UP_STEPS + count; index++) {
      const cost = await this.cost(async () => {
        await step(index);
        await this.untilQuiet();
      });
      if (index >= WARM_UP_STEPS) total += cost;
    }
    return total / count;
  }

  /** The mean cost of a step until it is painted, less what waiting for a frame costs by itself. */
  async costPerStep(count: number, step: (index: number) => Promise<void>): Promise<number> {
    await this.untilQuiet();
    const waiting = await this.cost(() => this.#run(0, count, async () => undefined));
    await this.#run(0, WARM_UP_STEPS, step);
    return ((await this.cost(() => this.#run(WARM_UP_STEPS, count, step))) - waiting) / count;
  }
}
