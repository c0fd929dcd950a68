/**
 * Cached values that are worked out on demand, and again only when something that they read has
 * changed. It is our own because a configuration may hold cycles, and chains deeper than the call stack.
 */

export interface Formula<Value> {
  readonly compute: () => Value;
  /** The value of a cell that turns out to need itself. */
  readonly inCycle: Value;
  /** When the new value equals the old, what read it is not computed again. */
  equals?(this: void, a: Value, b: Value): boolean;
}

export class Cell<Value = unknown> {
  value: Value;
  state: "dirty" | "running" | "clean" | "disposed" = "dirty";
  /** `dependencies` are those of a finished computation, so its value holds while theirs do. */
  complete = false;
  changedAt = -1;
  checkedAt = -1;
  /** In the order in which they were read, since an earlier one may decide whether a later one is. */
  dependencies: Cell[] | undefined;
  dependents: Set<Cell> | undefined;

  constructor(public formula: Formula<Value>) {
    this.value = formula.inCycle;
  }

  compute(): Value {
    return this.formula.compute();
  }

  /** Takes a new value, and tells whether it differs. */
  accept(value: Value, revision: number): boolean {
    const { equals = Object.is } = this.formula;
    if (this.changedAt >= 0 && equals(this.value, value)) return false;
    this.value = value;
    this.changedAt = revision;
    return true;
  }

  acceptCycle(revision: number): void {
    this.accept(this.formula.inCycle, revision);
    this.complete = false;
  }
}

/** Unwinds the call stack, after which `CellGraph` goes on from its own. */
class Unwind extends Error {}

/** In levels of expression. Reading a cell takes about as much of the call stack as a few of those. */
const MAX_NESTING = 400;
const LEVELS_PER_CELL = 5;

export class CellGraph {
  private revision = 0;
  /** The cells that are being worked out, each waiting for the next. */
  private readonly waiting: Cell[] = [];
  private nesting = 0;
  /** By group, then by key. */
  private readonly inputs = new Map<string | undefined, Map<string, Cell>>();

  /** `run` wraps all the work that one read from outside sets off. Only a `tracked` graph can be updated. */
  constructor(
    private readonly run: (work: () => void) => void,
    readonly tracked: boolean,
  ) {}

  /** `levels` is how deep in an expression the reader is. */
  read<Value>(cell: Cell<Value>, levels = 0): Value {
    const reader = this.waiting.at(-1);
    if (this.tracked && reader && !cell.dependents?.has(reader)) {
      (cell.dependents ??= new Set()).add(reader);
      (reader.dependencies ??= []).push(cell);
    }
    if (cell.state === "clean") return cell.value;
    if (reader) this.refresh(cell, levels);
    else this.run(() => this.refreshFromOutside(cell));
    return cell.value;
  }

  /** Reads something from outside the graph. `update` calls `poll` again to see whether it has changed. */
  input<Value>(
    key: string,
    poll: () => Value,
    equals?: (a: Value, b: Value) => boolean,
    group?: string,
  ): Value {
    let inputs = this.inputs.get(group);
    if (!inputs) this.inputs.set(group, (inputs = new Map()));
    let cell = inputs.get(key) as Cell<Value> | undefined;
    if (!cell) {
      cell = new Cell({ compute: poll, inCycle: poll(), equals });
      cell.state = "clean";
      cell.changedAt = this.revision;
      inputs.set(key, cell);
    }
    return this.read(cell);
  }

  /** Tells whether any input has changed. `suspectsIn` may name the only inputs of a group that can have. */
  update(suspectsIn: (group: string) => readonly string[] | undefined): boolean {
    this.revision++;
    let changed = false;
    for (const [group, inputs] of this.inputs) {
      for (const key of (group === undefined ? undefined : suspectsIn(group)) ?? inputs.keys()) {
        const cell = inputs.get(key);
        if (!cell?.dependents?.size) inputs.delete(key);
        else if (cell.accept(cell.compute(), this.revision)) {
          changed = true;
          this.invalidateDependents(cell);
        }
      }
      if (inputs.size === 0) this.inputs.delete(group);
    }
    return changed;
  }

  /** Lets go of a cell whose block or module instance is gone. */
  dispose(cell: Cell): void {
    this.unlink(cell);
    cell.state = "disposed";
    this.invalidateDependents(cell);
  }

  private invalidateDependents(start: Cell): void {
    const pending = [start];
    for (let cell = pending.pop(); cell; cell = pending.pop()) {
      for (const dependent of cell.dependents ?? []) {
        if (dependent.state !== "clean") continue;
        dependent.state = "dirty";
        pending.push(dependent);
      }
    }
  }

  private unlink(cell: Cell): void {
    for (const dependency of cell.dependencies ?? []) dependency.dependents?.delete(cell);
    cell.dependencies = undefined;
    cell.complete = false;
  }

  private refreshFromOutside(cell: Cell): void {
    cell.state = "running";
    this.waiting.push(cell);
    for (let top = this.waiting.at(-1); top; top = this.waiting.at(-1)) {
      this.nesting = 0;
      try {
        this.finish(top);
      } catch (error) {
        if (error instanceof Unwind) continue;
        for (const abandoned of this.waiting.splice(0)) abandoned.state = "dirty";
        throw error;
      }
    }
  }

  private refresh(cell: Cell, levels: number): void {
    if (cell.state === "running") {
      for (const member of this.waiting.splice(this.waiting.lastIndexOf(cell))) {
        member.acceptCycle(this.revision);
        this.markClean(member);
      }
      throw new Unwind();
    }
    cell.state = "running";
    this.waiting.push(cell);
    this.nesting += levels + LEVELS_PER_CELL;
    if (this.nesting > MAX_NESTING) throw new Unwind();
    this.finish(cell);
    this.nesting -= levels + LEVELS_PER_CELL;
  }

  private finish(cell: Cell): void {
    if (!cell.complete || cell.dependencies?.some((dependency) => this.hasChanged(dependency, cell))) {
      this.unlink(cell);
      cell.accept(cell.compute(), this.revision);
      cell.complete = true;
    }
    this.waiting.pop();
    this.markClean(cell);
  }

  private hasChanged(dependency: Cell, reader: Cell): boolean {
    if (dependency.state === "disposed") return true;
    if (dependency.state !== "clean") this.refresh(dependency, 0);
    return dependency.changedAt > reader.checkedAt;
  }

  private markClean(cell: Cell): void {
    cell.state = "clean";
    cell.checkedAt = this.revision;
  }
}
