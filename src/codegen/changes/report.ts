/** A comparison in the order in which a reviewer should read it, for the text and the Markdown. */
import { dataHeldBy } from "../../cloud/changes/data-holders";
import { type PreventingMove, preventingMoves } from "../../terraform/changes/preventing-moves";
import type { ArgumentChange, Change, Comparison } from "../../terraform/changes/types";
import { isChanged, isDestructive, KINDS, kindOf } from "../../terraform/changes/wording";
import type { Contents } from "../../terraform/preview/contents";

export interface Report {
  readonly comparison: Comparison;
  /** The ref, or the name of the plan or the state. */
  readonly against: string;
  /** A real plan holds no code, so this is where its exposures are looked for. */
  readonly code: Contents | undefined;
  /** What holds data comes first. */
  readonly destroyed: readonly Change[];
  readonly moves: readonly PreventingMove[];
  readonly others: readonly Change[];
}

const ORDER = Object.keys(KINDS);

function sortedBy<Item>(items: readonly Item[], rank: (item: Item) => number): readonly Item[] {
  if (items.length < 2) return items;
  return items
    .map((item) => ({ item, rank: rank(item) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

export function reportOf(comparison: Comparison, against: string, code?: Contents): Report {
  const changed = sortedBy(
    comparison.changes.filter(isChanged),
    (change) => ORDER.indexOf(kindOf(change)) * 2 + Number(change.uncertain),
  );
  return {
    comparison,
    against,
    code,
    destroyed: sortedBy(
      changed.filter(isDestructive),
      ({ type, uncertain }) => Number(!dataHeldBy(type)) * 2 + Number(uncertain),
    ),
    moves: preventingMoves(comparison),
    others: changed.filter((change) => !isDestructive(change)),
  };
}

/** The sentences that go with a change. */
export function remarksOn(change: Change): string[] {
  const { type, prevented, reason, deposed, imported, action } = change;
  const holds = isDestructive(change) ? dataHeldBy(type) : undefined;
  return [
    holds && `It holds ${holds}.`,
    prevented && "It has prevent_destroy, so Terraform would refuse the plan.",
    imported && action !== "no-op" && "It is imported first.",
    deposed && `This is the deposed object ${deposed}.`,
    reason,
  ].filter((text) => typeof text === "string");
}

/** Those that force a replacement come first. */
export function argumentsOf(change: Change): readonly ArgumentChange[] {
  return sortedBy(
    change.arguments,
    ({ forces, uncertain }) => ["yes", "unknown", "no"].indexOf(forces) * 2 + Number(uncertain),
  );
}
