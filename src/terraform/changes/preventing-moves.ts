/** Finds the `moved` blocks that would turn a destruction and a creation into a move. */
import { addressText, blockText, keyless, modulesAlong } from "./addresses";
import { likelyRenames } from "./likely-renames";
import type { Change, Comparison, Step } from "./types";

export interface PreventingMove {
  /** The folder of the module to write the block in. `from` and `to` count from that module. */
  readonly dir: string;
  readonly from: string;
  readonly to: string;
  /** The addresses of the instances that it saves. */
  readonly prevents: readonly string[];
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
  const pairs = likelyRenames(comparison);
  if (pairs.length === 0) return [];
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
