/** Finds the `moved` blocks that would turn a destruction and a creation into a move. */
import { pushTo } from "../cache";
import type { ResourceInstance } from "../preview/types";
import { deepMarks } from "../values/marks";
import { isMapping } from "../values/value";
import { addressText, blockText, configText, isPlaceholder, keyless, modulesAlong } from "./addresses";
import { compareArguments } from "./arguments";
import { masked } from "./secrets";
import type { Change, Comparison, Step } from "./types";

export interface PreventingMove {
  /** The folder of the module to write the block in. `from` and `to` count from that module. */
  readonly dir: string;
  readonly from: string;
  readonly to: string;
  /** The addresses of the instances that it saves. */
  readonly prevents: readonly string[];
}

/** Every destroyed instance of a type is tried with every created one. Past this, only those of the same block are. */
const MAX_PAIRS = 40_000;

type Pair = readonly [from: Change, to: Change];

/** Lower is more alike. Undefined if the object would be replaced even after the move. */
function distance(
  from: Change,
  to: Change,
  instance: ResourceInstance | undefined,
  fromState: boolean,
): number | undefined {
  const { before } = from;
  const after = instance && masked(instance.values);
  if (!before || !after || !isMapping(before) || !isMapping(after)) return undefined;
  // What refers to another new instance may be the same once that one is moved too.
  const changes = compareArguments(before, after, instance.schema, fromState).filter(
    (change) => !change.uncertain && !(change.after && deepMarks(change.after)?.pending),
  );
  if (changes.some(({ forces }) => forces === "yes")) return undefined;
  const isSameBlock = configText(from.steps) === configText(to.steps);
  if (!isSameBlock && changes.length * 2 > after.entries.size) return undefined;
  const differs = (read: (step: Step | undefined) => unknown): number =>
    Number(read(from.steps.at(-1)) !== read(to.steps.at(-1)));
  return changes.length * 4 + differs((step) => step?.address) * 2 + differs((step) => step?.key);
}

function pairsIn({ changes, after, source }: Comparison): Pair[] {
  const instances = new Map(after?.instances.map((each) => [each.address, each]));
  const created = new Map<string, Change[]>();
  const destroyed = new Map<string, Change[]>();
  for (const change of changes) {
    if (change.mode !== "managed" || change.deposed || isPlaceholder(change.steps)) continue;
    if (change.action === "create") pushTo(created, change.type, change);
    if (change.action === "delete") pushTo(destroyed, change.type, change);
  }
  return [...destroyed].flatMap(([type, olds]) => {
    const news = created.get(type) ?? [];
    const isLarge = olds.length * news.length > MAX_PAIRS;
    const scored = olds.flatMap((from, position) =>
      (isLarge ? news.slice(position, position + 1) : news).flatMap((to) => {
        const score = distance(from, to, instances.get(to.address), source === "state");
        return score === undefined ? [] : [{ from, to, score }];
      }),
    );
    const taken = new Set<Change>();
    return scored
      .sort((a, b) => a.score - b.score)
      .flatMap(({ from, to }): Pair[] => {
        if (taken.has(from) || taken.has(to)) return [];
        taken.add(from).add(to);
        return [[from, to]];
      });
  });
}

/** The ends of moves that would each do for a pair, the widest first: of a whole call, of a whole block, of the instance. */
function endsFor(from: readonly Step[], to: readonly Step[]): [Step[], Step[]][] {
  const ends: [Step[], Step[]][] = [];
  for (let tail = Math.min(from.length, to.length) - 1; tail >= 0; tail--) {
    if (addressText(from.slice(from.length - tail)) !== addressText(to.slice(to.length - tail))) continue;
    const [a, b] = [from.slice(0, from.length - tail), to.slice(0, to.length - tail)];
    const [lastA, lastB] = [a.at(-1) as Step, b.at(-1) as Step];
    if (lastA.key === lastB.key)
      ends.push([
        [...a.slice(0, -1), keyless(lastA)],
        [...b.slice(0, -1), keyless(lastB)],
      ]);
    ends.push([a, b]);
  }
  return ends;
}

/** For the destructions of a forecast that a `moved` block would prevent. Each block is given once. */
export function preventingMoves(comparison: Comparison): PreventingMove[] {
  const root = comparison.after?.modules[0];
  if (!root) return [];
  const { project } = root.context.inputs;
  const pairs = pairsIn(comparison);
  const prefixes = (changes: readonly Change[]): Set<string> =>
    new Set(
      changes.flatMap(({ steps }) =>
        steps.flatMap((_, i) => [addressText(steps.slice(0, i + 1)), `${blockText(steps.slice(0, i + 1))}*`]),
      ),
    );
  // Terraform refuses a move from what is still in the code, and skips one to where something exists.
  const inCode = prefixes(
    comparison.changes.filter(({ action }) => action !== "delete" && action !== "forget"),
  );
  const inUse = prefixes(comparison.changes.filter(({ action }) => action !== "create"));
  const moves = new Map<string, PreventingMove & { prevents: string[] }>();
  const targets = new Map<string, string>();
  for (const [from, to] of pairs) {
    const ends = endsFor(from.steps, to.steps).find(([a, b]) => {
      const all = [a, b].every((end) => end.at(-1)?.key === undefined) ? "*" : "";
      const target = targets.get(addressText(a) + all) ?? addressText(b);
      const isFree =
        !inCode.has(addressText(a) + all) && !inUse.has(addressText(b) + all) && target === addressText(b);
      if (isFree) targets.set(addressText(a) + all, target);
      return isFree;
    });
    if (!ends) continue;
    const [a, b] = ends;
    // Inside the module that holds both ends, one block serves every instance of that module.
    const modules = modulesAlong(project, root.dir, b);
    let depth = 0;
    while (
      depth < Math.min(a.length, b.length) - 1 &&
      addressText(a.slice(0, depth + 1)) === addressText(b.slice(0, depth + 1)) &&
      modules[depth + 1]?.readOnly === false &&
      [a, b].every((end) => end.at(-1)?.key === undefined)
    )
      depth++;
    const move = {
      dir: modules[depth]?.dir ?? root.dir,
      from: addressText(a.slice(depth)),
      to: addressText(b.slice(depth)),
    };
    const key = JSON.stringify(move);
    const entry = moves.get(key) ?? { ...move, prevents: [] };
    moves.set(key, entry);
    entry.prevents.push(from.address);
  }
  return [...moves.values()];
}

export function movedBlockText({ from, to }: Pick<PreventingMove, "from" | "to">): string {
  return `moved {\n  from = ${from}\n  to   = ${to}\n}\n`;
}
