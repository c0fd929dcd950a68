import { giveUp } from "./fault";

/** Along any chain of locals, so that values which grow link by link can't cost more than linear time. */
const MAX_STEPS = 500_000;

/** In elements; a string counts one for each `CHARACTERS_PER_ELEMENT` characters. */
const MAX_SIZE = 100_000;

export const CHARACTERS_PER_ELEMENT = 16;

export const MAX_DEPTH = 256;

/** Raising a fault takes about as long as this many steps, and `try` can do so in a loop. */
export const STEPS_PER_FAULT = 20;

/** Call these before building something, when its size can be told in advance. */
export function requireRoom(elements: number): void {
  if (elements > MAX_SIZE) giveUp();
}

export function requireRoomForText(characters: number): void {
  requireRoom(characters / CHARACTERS_PER_ELEMENT);
}

/** What any evaluation may spend without drawing on a shared budget. Nearly all take far less. */
const FREE_STEPS = 1000;
const SHARED_STEPS = 3_000_000;

/** A limit on many evaluations together, so that a module full of costly ones is still quick to read. */
export class SharedBudget {
  private static current: SharedBudget | undefined;
  private left = SHARED_STEPS;

  /** The evaluations that `action` starts draw on this budget. */
  during<Result>(action: () => Result): Result {
    const outer = SharedBudget.current;
    SharedBudget.current = this;
    try {
      return action();
    } finally {
      SharedBudget.current = outer;
    }
  }

  /** False once the budget in force, if there is one, has run out. */
  static take(steps: number): boolean {
    return SharedBudget.current?.draw(steps) ?? true;
  }

  draw(steps: number): boolean {
    this.left -= steps;
    return this.left >= 0;
  }
}

/** What one evaluation has used and seen. */
export class Run {
  /** It read something sensitive, so a message about it must quote no value. */
  sensitive = false;
  /** It ran out of steps. */
  exhausted = false;
  depth = 0;
  private steps = 0;
  private inherited = 0;

  get cost(): number {
    return this.steps + this.inherited;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.cost <= MAX_STEPS && (this.steps <= FREE_STEPS || SharedBudget.take(Math.min(steps, MAX_STEPS))))
      return;
    // Work that came to nothing counts threefold, so that a few runaway expressions soon stop the others.
    if (!this.exhausted && this.steps > MAX_STEPS) SharedBudget.take(2 * MAX_STEPS);
    this.exhausted = true;
    giveUp();
  }

  /** Takes on the cost of a value that was worked out earlier. */
  inherit(cost: number): void {
    this.inherited = Math.max(this.inherited, cost);
  }
}
