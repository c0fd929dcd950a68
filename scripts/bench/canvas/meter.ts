import type { CDPSession, Page } from "@playwright/test";

const WARM_UP_STEPS = 10;
const QUIET = { windowMs: 300, busyMs: 8 };

/** The part of a trace event that is read here. Times are in microseconds, and `tdur` is the thread's CPU time. */
interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  readonly dur?: number;
  readonly tdur?: number;
  readonly args?: { readonly name?: string };
}

export interface LongestTask {
  readonly cpuMs: number;
  readonly wallMs: number;
}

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

  /** Tracing has a cost of its own, so nothing else should be measured meanwhile. */
  async longestTaskDuring(work: () => Promise<unknown>): Promise<LongestTask> {
    const browser = this.page.context().browser();
    if (!browser) throw new Error("The page has no browser to trace.");
    await browser.startTracing(this.page, { categories: ["toplevel", "__metadata"] });
    await work();
    await this.untilQuiet();
    const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
    const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
    const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf));
    const tasks = traceEvents.filter((event) => event.name.endsWith("RunTask") && main.has(threadOf(event)));
    if (!tasks.some(({ tdur }) => tdur))
      throw new Error("The trace has no main-thread task with a CPU time.");
    const longest = (field: "dur" | "tdur"): number =>
      tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
    return { cpuMs: longest("tdur"), wallMs: longest("dur") };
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
