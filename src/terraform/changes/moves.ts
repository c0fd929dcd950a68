/** What `moved`, `removed` and `import` blocks do to the addresses in a state. */
import type { Expression } from "../../hcl/ast";
import { literalValue, stringValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { attributeOf, blocksOf } from "../../hcl/path";
import { memoize, pushTo } from "../cache";
import { pairsOf } from "../eval/iteration";
import { moduleTree } from "../module-tree";
import { blocksOfKind } from "../outline";
import { effectiveAttribute } from "../overrides";
import type { Evaluator, ModuleInstance } from "../preview/types";
import type { Block, Module, Project } from "../types";
import { toDouble } from "../values/float";
import { NULL, object, type Value } from "../values/value";
import { addressText, blockAt, blockText, configText, modulesAlong, stepsIn } from "./addresses";
import type { Step } from "./types";

interface Move {
  readonly from: readonly Step[];
  readonly to: readonly Step[];
  /** It moves one instance. Without a key at either end it moves them all, and each keeps its key. */
  readonly keyed: boolean;
}

/** JSON writes an address as a string. */
function addressIn({ body }: Block, name: string): Expression | undefined {
  const written = attributeOf(body, name)?.value;
  const text = stringValue(written);
  return text === undefined ? written : parseExpression(text).expression;
}

function endOf(block: Block, name: string): Step[] | undefined {
  const expression = addressIn(block, name);
  return expression && stepsIn(expression);
}

const movedIn = blocksOfKind("moved");
const removedIn = blocksOfKind("removed");
const importsIn = blocksOfKind("import");

const movesIn = memoize((module: Module) => {
  const byOrigin = new Map<string, Move[]>();
  const named = new Set<string>();
  for (const block of movedIn(module)) {
    const [from, to] = [endOf(block, "from"), endOf(block, "to")];
    if (!from || !to) continue;
    const keyed = [from, to].some((end) => end.at(-1)?.key !== undefined);
    pushTo(byOrigin, `${keyed} ${addressText(from)}`, { from, to, keyed });
    named.add(blockText(from)).add(blockText(to));
  }
  return { byOrigin, named };
});

/** Follows the `moved` blocks of the code after a change, for the addresses that exist before it. */
export class Moves {
  private readonly instances = new Set<string>();
  private readonly blocks = new Set<string>();
  private readonly hasMovedBlocks: boolean;

  constructor(
    private readonly project: Project,
    private readonly dir: string,
    private readonly existing: readonly (readonly Step[])[],
  ) {
    this.hasMovedBlocks = moduleTree(project, project.module(dir)).some(
      (module) => movedIn(module).length > 0,
    );
  }

  /** Where an instance ends up. */
  destinationOf(start: readonly Step[]): readonly Step[] {
    let steps = this.impliedMove(start) ?? start;
    if (!this.hasMovedBlocks) return steps;
    const seen = new Set<string>();
    for (let next = this.explicitMove(steps); next; next = this.explicitMove(steps)) {
      if (seen.has(addressText(next))) break;
      seen.add(addressText(next));
      steps = next;
    }
    return steps;
  }

  /** Terraform leaves an object where it is if the place that it should move to is taken. */
  private isTaken(target: readonly Step[], keyed: boolean): boolean {
    const unindexed = this.instances.size === 0 ? this.existing : [];
    for (const steps of unindexed) {
      for (let length = 1; length <= steps.length; length++) {
        this.instances.add(addressText(steps.slice(0, length)));
        this.blocks.add(blockText(steps.slice(0, length)));
      }
    }
    return (keyed ? this.instances : this.blocks).has(addressText(target));
  }

  /** A move of something inside a module comes before the move of that module. */
  private explicitMove(steps: readonly Step[]): Step[] | undefined {
    const modules = modulesAlong(this.project, this.dir, steps);
    if (modules.every((module) => movedIn(module).length === 0)) return undefined;
    for (let end = steps.length; end > 0; end--) {
      for (let start = Math.min(end, modules.length) - 1; start >= 0; start--) {
        const { byOrigin } = movesIn(modules[start] as Module);
        const part = steps.slice(start, end);
        const [move] =
          byOrigin.get(`true ${addressText(part)}`) ?? byOrigin.get(`false ${blockText(part)}`) ?? [];
        if (!move) continue;
        const target = [...steps.slice(0, start), ...move.to];
        if (this.isTaken(target, move.keyed)) return undefined;
        const last = target.pop() as Step;
        const moved = move.keyed ? last : { ...(part.at(-1) as Step), address: last.address };
        return [...target, moved, ...steps.slice(end)];
      }
    }
    return undefined;
  }

  /** A resource that gains `count` becomes its instance 0, and the other way round, unless a `moved` block names it. */
  private impliedMove(steps: readonly Step[]): Step[] | undefined {
    const last = steps.at(-1);
    if (!last || last.placeholder || (last.key !== undefined && last.key !== 0)) return undefined;
    const found = blockAt(this.project, this.dir, steps);
    if (found?.block.kind !== "resource") return undefined;
    const has = (name: string): boolean => effectiveAttribute(found.module, found.block, name) !== undefined;
    const key = has("count") ? 0 : undefined;
    if (has("for_each") || key === last.key) return undefined;
    const isNamed = modulesAlong(this.project, this.dir, steps).some((module, depth) =>
      movesIn(module).named.has(blockText(steps.slice(depth))),
    );
    const target = [...steps.slice(0, -1), { address: last.address, key }];
    return isNamed || this.isTaken(target, true) ? undefined : target;
  }
}

/** A `removed` block that doesn't set `destroy` is `unstated`: Terraform then destroys, and OpenTofu forgets. */
export type Removal = "forget" | "destroy" | "unstated";

export const UNSTATED_REMOVAL =
  "Its removed block has no destroy = false. Terraform then destroys it, and OpenTofu only stops managing it.";

const removalsIn = memoize((module: Module) => {
  const kindOf = ({ body }: Block): Removal => {
    const destroy = blocksOf(body, "lifecycle").map((block) => attributeOf(block.body, "destroy"))[0];
    if (!destroy) return "unstated";
    return [false, "false"].includes(literalValue(destroy.value) as boolean) ? "forget" : "destroy";
  };
  return new Map(removedIn(module).map((block) => [configText(endOf(block, "from") ?? []), kindOf(block)]));
});

/** What the `removed` blocks, if there are any, make of an instance that the code no longer has. */
export function removalOf(project: Project, dir: string, steps: readonly Step[]): Removal {
  const found = modulesAlong(project, dir, steps).flatMap((module, start) =>
    steps.slice(start).map((_, i) => removalsIn(module).get(configText(steps.slice(start, start + i + 1)))),
  );
  return found.includes("forget") ? "forget" : found.includes("unstated") ? "unstated" : "destroy";
}

function keyIn(value: Value): Step["key"] {
  if (value.kind === "number") return toDouble(value.value);
  return value.kind === "string" ? value.value : undefined;
}

function targetsOf(block: Block, evaluator: Evaluator): [string, Value][] {
  const to = addressIn(block, "to");
  const id = attributeOf(block.body, "id")?.value;
  const forEach = attributeOf(block.body, "for_each")?.value;
  const pairs = forEach ? (pairsOf(evaluator.evaluate(forEach).value) ?? []) : [[NULL, NULL] as const];
  return pairs.flatMap(([key, value]): [string, Value][] => {
    // `each` is bound by hand, since here its key may be a position in a list, which in a resource it can't.
    const each = { name: "each", value: object(Object.entries({ key, value })), outer: undefined };
    const steps = to && stepsIn(to, (part) => keyIn(evaluator.evaluate(part, undefined, each).value));
    return steps ? [[addressText(steps), id ? evaluator.evaluate(id, undefined, each).value : NULL]] : [];
  });
}

/** The addresses of the instances that the root module's `import` blocks name, each with its ID. */
export function importTargets(root: ModuleInstance): ReadonlyMap<string, Value> {
  const blocks = importsIn(root.context.inputs.project.module(root.dir));
  return root.cached("", "imports", {
    compute: () => new Map(blocks.flatMap((block) => targetsOf(block, root.evaluator()))),
    inCycle: new Map<string, Value>(),
  });
}
