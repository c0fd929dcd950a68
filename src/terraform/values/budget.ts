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

/** What one evaluation has used and seen. */
export class Run {
  /** It read something sensitive, so its result is not to be shown. */
  sensitive = false;
  depth = 0;
  private steps = 0;
  private inherited = 0;

  get cost(): number {
    return this.steps + this.inherited;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.cost > MAX_STEPS) giveUp();
  }

  /** Takes on the cost of a value that was worked out earlier. */
  inherit(cost: number): void {
    this.inherited = Math.max(this.inherited, cost);
  }
}
