import type { Expression } from "../../hcl/ast";
import { evaluate, resultOf } from "../eval/evaluate";
import type { Binding, Result, Selection } from "../eval/scope";
import { cleanPath } from "../functions/strings";
import { callsIn } from "../module-tree";
import { relativePath } from "../paths";
import { Run } from "../values/budget";
import { derivedFrom, hasSensitive, NO_MARKS, withMarks } from "../values/marks";
import { bool, type Marks, number, string, UNKNOWN, unknown, type Value } from "../values/value";
import { fullAddress, keyText } from "./addresses";
import { Cell, type Formula } from "./cells";
import type { TrackedContext } from "./context";
import { sameEvaluated, sameItems } from "./equality";
import { CYCLIC, computeExpansion, iterationsOf, sameExpansion } from "./expansion";
import { computeNamedValue, UNEVALUATED } from "./named-values";
import { referenceValue } from "./references";
import { computeInstances } from "./resources";
import type { Block, Outline } from "../types";
import type {
  Evaluated,
  Evaluator,
  Expansion,
  Iteration,
  ModuleCall,
  ModuleInstance,
  ResourceInstance,
} from "./types";

/** What is kept for one block. */
interface BlockCache {
  readonly cells: Map<string, Cell>;
  /** The instances of a `module` block, by their keys. */
  readonly children: Map<string, CachedModuleInstance>;
}

export class CachedModuleInstance implements ModuleInstance {
  readonly address: string;
  readonly placeholder: boolean;
  private readonly caches = new Map<string, BlockCache>();
  /** How deep in an expression the evaluation is that is now reading a cell. */
  private levels = 0;
  private prunedOutline: Outline | undefined;

  constructor(
    readonly context: TrackedContext,
    readonly dir: string,
    readonly call: ModuleCall | undefined,
  ) {
    this.address = call ? fullAddress(call.parent, call.address) + keyText(call) : "";
    this.placeholder = call !== undefined && (call.placeholder === true || call.parent.placeholder);
  }

  cached<Result>(address: string, name: string, formula: Formula<Result>): Result {
    const { cells } = this.cacheAt(address);
    let cell = cells.get(name) as Cell<Result> | undefined;
    if (!cell) cells.set(name, (cell = new Cell(formula)));
    cell.formula = formula;
    const { levels } = this;
    this.levels = 0;
    return this.context.graph.read(cell, levels);
  }

  forget(address: string, name: string): void {
    const { cells } = this.cacheAt(address);
    const cell = cells.get(name);
    if (cell) this.context.graph.dispose(cell);
    cells.delete(name);
  }

  layersAt(address: string): readonly Block[] {
    return this.context.layersAt(this.dir, address);
  }

  expansionOf(address: string): Expansion {
    return this.cached(address, "expansion", {
      compute: () => computeExpansion(this, address),
      inCycle: CYCLIC,
      equals: sameExpansion,
    });
  }

  instancesOf(address: string): readonly ResourceInstance[] {
    return this.cached(address, "instances", { compute: () => computeInstances(this, address), inCycle: [] });
  }

  valueOf(address: string): Evaluated {
    return this.cached(address, "value", {
      compute: () => computeNamedValue(this, address),
      inCycle: UNEVALUATED,
      equals: sameEvaluated,
    });
  }

  modulesOf(address: string): readonly ModuleInstance[] {
    return this.cached<readonly ModuleInstance[]>(address, "modules", {
      compute: () =>
        iterationsOf(this.expansionOf(address)).flatMap((each) => this.moduleAt(address, each) ?? []),
      inCycle: [],
      equals: sameItems,
    });
  }

  moduleAt(address: string, { key, placeholder }: Iteration): ModuleInstance | undefined {
    const callee = this.context.calleeOf(this.dir, address);
    if (!("dir" in callee) || isInside(this, callee.dir)) return undefined;
    const { children } = this.cacheAt(address);
    const call = { parent: this, address, key, placeholder };
    let child = children.get(keyText(call));
    if (child?.dir !== callee.dir) {
      child?.dispose();
      children.set(keyText(call), (child = new CachedModuleInstance(this.context, callee.dir, call)));
    }
    return child;
  }

  evaluator(shared = false): Evaluator {
    const options = {
      files: this.context.files,
      invariants: shared ? new Map<Expression, Value>() : undefined,
      fingerprints: this.context.inputs.attributes?.fingerprints,
      applied: this.context.inputs.attributes?.applied,
    };
    const tooCostly = new Set<Expression>();
    const evaluateOnce = (expression: Expression, iteration?: Iteration, bindings?: Binding): Evaluated => {
      if (tooCostly.has(expression)) return TOO_COSTLY;
      const run = new Run();
      const read = new Map<string, Value>();
      const resolve = (address: string, selection?: Selection): Result => {
        this.levels = run.depth;
        const value = this.resolve(address, selection, iteration);
        read.set(address, value);
        return resultOf(value, hasSensitive(value));
      };
      const { value, fault, sensitive } = evaluate(expression, resolve, bindings, options, run);
      if (fault) return { value, problem: { kind: "fault", fault, sensitive, read } };
      if (!run.exhausted) return { value };
      tooCostly.add(expression);
      return TOO_COSTLY;
    };
    return { evaluate: evaluateOnce };
  }

  /** Lets go of what is kept for blocks and instances that are gone. */
  prune(): void {
    const module = this.context.inputs.project.module(this.dir);
    for (const [address, cache] of module.outline === this.prunedOutline ? [] : this.caches) {
      if (address === "" || module.byAddress.has(address)) continue;
      this.disposeCache(cache);
      this.caches.delete(address);
    }
    this.prunedOutline = module.outline;
    for (const { address } of callsIn(module)) {
      const cache = this.caches.get(address);
      if (cache) this.pruneChildren(cache);
    }
  }

  /** Goes by the last expansion that was worked out, so an instance may outlive its key by one edit. */
  private pruneChildren({ cells, children }: BlockCache): void {
    const expansion = cells.get("expansion")?.value as Expansion | undefined;
    for (const [key, child] of children) {
      if (child.call?.placeholder || !expansion || hasKey(expansion, child.call?.key)) child.prune();
      else {
        child.dispose();
        children.delete(key);
      }
    }
  }

  dispose(): void {
    for (const cache of this.caches.values()) this.disposeCache(cache);
    this.caches.clear();
  }

  private disposeCache({ cells, children }: BlockCache): void {
    for (const cell of cells.values()) this.context.graph.dispose(cell);
    for (const child of children.values()) child.dispose();
  }

  private cacheAt(address: string): BlockCache {
    let cache = this.caches.get(address);
    if (!cache) this.caches.set(address, (cache = { cells: new Map(), children: new Map() }));
    return cache;
  }

  private resolve(
    address: string,
    selection: Selection | undefined,
    iteration: Iteration | undefined,
  ): Value {
    const contextual = this.contextValue(address, iteration);
    if (contextual) return contextual;
    // An edit to a variable or a local that leaves its value as it was should go no further.
    if (address.startsWith("var.") || address.startsWith("local.")) return this.valueOf(address).value;
    const kind = this.context.kindAt(this.dir, address);
    return kind && REFERABLE.has(kind) ? referenceValue(this, address, selection) : UNKNOWN;
  }

  private contextValue(address: string, iteration: Iteration | undefined): Value | undefined {
    const { key, each = UNKNOWN, keyMarks } = iteration ?? {};
    switch (address) {
      case "count.index":
        return typeof key === "number" ? number(key) : derivedFrom(unknown("number"), [each]);
      case "each.key":
        return typeof key === "string"
          ? keyValue(key, each, keyMarks)
          : derivedFrom(unknown("string"), [each]);
      case "each.value":
        return each;
      case "path.root":
        return string(".");
      case "path.module":
        return string(cleanPath(relativePath(this.context.inputs.dir, this.dir)));
      case "path.cwd":
        return this.context.files.cwd;
      case "terraform.workspace":
      case "tofu.workspace":
        return this.context.workspace();
      case "terraform.applying":
      case "tofu.applying":
        return bool(false);
      default:
        return undefined;
    }
  }
}

const TOO_COSTLY: Evaluated = { value: UNKNOWN, problem: { kind: "too-costly" } };

const REFERABLE = new Set<Block["kind"]>(["resource", "data", "ephemeral", "module"]);

/** A set's key is its element, with all that is known of where that came from. */
function keyValue(key: string, each: Value, keyMarks: Marks | undefined): Value {
  if (each.kind === "string" && each.value === key) return each;
  const assumed = keyMarks?.assumed ?? [];
  return assumed.length > 0 ? withMarks(string(key), { ...NO_MARKS, assumed }) : string(key);
}

/** Whether a module is among an instance's callers, or is its own: a call to it would never end. */
function isInside({ dir, call }: ModuleInstance, callee: string): boolean {
  return dir === callee || (call !== undefined && isInside(call.parent, callee));
}

function hasKey(expansion: Expansion, key: Iteration["key"]): boolean {
  if (expansion.kind === "count") return typeof key === "number" && key < expansion.length;
  if (expansion.kind === "for_each") return typeof key === "string" && expansion.elements.has(key);
  return expansion.kind === "single" && key === undefined;
}
