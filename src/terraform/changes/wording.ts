/** How changes are named and counted, alike in the page and in reports. */
import type { Path } from "../../hcl/ast";
import { pushTo } from "../cache";
import { describePath } from "../values/convert";
import { displayValue } from "../values/display";
import { pendingIn } from "../values/marks";
import type { Value } from "../values/value";
import type { Action, ArgumentChange, Change, Comparison } from "./types";

/** By Terraform's `action_reason`. */
export const REASONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    replace_because_tainted: "It is tainted.",
    replace_by_request: "The plan was made with -replace.",
    replace_by_triggers: "Something in its replace_triggered_by changes.",
    delete_because_no_resource_config: "It is not in the code.",
    delete_because_no_module: "Its module instance is not in the code.",
    delete_because_wrong_repetition: "Its key doesn't fit the block's count or for_each.",
    delete_because_count_index: "Its index is past the block's count.",
    delete_because_each_key: "Its key is not in the block's for_each.",
    delete_because_no_move_target: "It is moved to an address that is not in the code.",
    delete_because_enabled_false: "Its block is not enabled.",
    read_because_config_unknown: "Its arguments are known only after apply.",
    read_because_dependency_pending: "It depends on something that changes.",
    read_because_check_nested: "It is in a check block.",
  }),
);

/** What a change is listed under. A move or an import that changes nothing else is a kind of its own. */
export type ChangeKind = Exclude<Action, "no-op"> | "move" | "import" | "none";

export function kindOf({ action, imported, previousAddress }: Change): ChangeKind {
  if (action !== "no-op") return action;
  return imported ? "import" : previousAddress ? "move" : "none";
}

export function isChanged(change: Change): boolean {
  return kindOf(change) !== "none";
}

/** The object that exists now is destroyed, or may be. */
export function isDestructive({ action, mode }: Change): boolean {
  return mode !== "data" && (action === "delete" || action === "replace");
}

/** Whether the worst of some changes only may happen. A sure update beside it doesn't make a possible loss sure. */
export function isWorstUncertain(changes: readonly Change[]): boolean {
  const losses = changes.filter(isDestructive);
  const worst =
    losses.length > 0 ? losses : changes.filter(({ action }) => action === "create" || action === "update");
  return worst.length > 0 && worst.every(({ uncertain }) => uncertain);
}

/** The worst first. */
export const KINDS = {
  delete: { symbol: "-", sure: "destroyed", unsure: "may be destroyed", verb: "destroy" },
  replace: { symbol: "-/+", sure: "replaced", unsure: "may be replaced", verb: "replace" },
  update: { symbol: "~", sure: "updated in place", unsure: "may change", verb: "update" },
  create: { symbol: "+", sure: "created", unsure: "may be created", verb: "create" },
  import: { symbol: "<-", sure: "imported", unsure: "imported", verb: "import" },
  move: { symbol: "->", sure: "moved", unsure: "moved", verb: "move" },
  forget: { symbol: ".", sure: "no longer managed", unsure: "no longer managed", verb: "forget" },
  read: { symbol: "<=", sure: "read during apply", unsure: "read during apply", verb: "read" },
  none: { symbol: " ", sure: "unchanged", unsure: "unchanged", verb: "keep" },
} as const satisfies Record<ChangeKind, object>;

/** "replaced", "may be replaced". */
export function labelOf(change: Change): string {
  return KINDS[kindOf(change)][change.uncertain ? "unsure" : "sure"];
}

export function symbolOf(change: Change): string {
  return change.action === "replace" && change.createBeforeDestroy ? "+/-" : KINDS[kindOf(change)].symbol;
}

/** As in a plan's `change.actions`. */
export function actionsOf({ action, createBeforeDestroy, planned }: Change): readonly string[] {
  if (planned) return planned.actions;
  if (action !== "replace") return [action];
  return createBeforeDestroy ? ["create", "delete"] : ["delete", "create"];
}

/** As in a plan's `change.replace_paths`: for an uncertain replacement, the arguments that may force it. */
export function replacePathsOf(change: Change): readonly Path[] {
  if (change.planned || change.action !== "replace") return change.planned?.replacePaths ?? [];
  const forcing = change.arguments.filter(({ forces, uncertain }) =>
    change.uncertain ? forces !== "no" : forces === "yes" && !uncertain,
  );
  return [
    ...new Map(
      forcing.map(({ path, argumentPath = path }) => [JSON.stringify(argumentPath), argumentPath]),
    ).values(),
  ];
}

/** `tags.Name`, `ingress[1]`. */
export function pathLabel({ path }: Pick<ArgumentChange, "path">): string {
  return describePath("", path).replace(/^\./, "");
}

/** One side of an argument's change, on one line. */
export function valueLabel(value: Value | undefined, room?: number): string {
  if (!value) return "(not set)";
  const text = displayValue(value, room);
  const pending = value.marks?.sensitive ? undefined : pendingIn(value);
  if (!pending) return text;
  if (pending === "maybe") return `${text} (may be new)`;
  return value.kind !== "unknown" || value.source || value.pieces
    ? `${text} (known after apply)`
    : "(known after apply)";
}

const MAX_COMPARED = 100_000;
const LEAD_IN = 20;

/** Both sides of an argument's change. Long ones start shortly before the place where they first differ. */
export function sideLabels({ before, after }: ArgumentChange, room: number): [before: string, after: string] {
  const old = valueLabel(before, MAX_COMPARED);
  const now = valueLabel(after, MAX_COMPARED);
  if (old.length <= room && now.length <= room) return [old, now];
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  const start = shared < MAX_COMPARED - 1 ? Math.max(0, shared - LEAD_IN) : 0;
  const cut = (text: string): string =>
    (start > 0 ? "…" : "") +
    text.slice(start, start + room).toWellFormed() +
    (text.length > start + room ? "…" : "");
  return old === now && start > 0
    ? [valueLabel(before, room), valueLabel(after, room)]
    : [cut(old), cut(now)];
}

/** "forces replacement", or nothing. */
export function forcesLabel({ forces, uncertain }: ArgumentChange): string {
  if (forces === "no") return uncertain ? "may change" : "";
  return forces === "yes" && !uncertain ? "forces replacement" : "may force replacement";
}

/** "1 to destroy, 2 may be replaced, 3 to create", or "No changes". */
export function summaryOf({ changes, failed }: Pick<Comparison, "changes" | "failed">): string {
  const byKind = new Map<string, Change[]>();
  for (const change of changes) if (isChanged(change)) pushTo(byKind, kindOf(change), change);
  const parts = Object.entries(KINDS).flatMap(([kind, { verb, unsure }]) => {
    const all = byKind.get(kind) ?? [];
    const doubtful = all.filter(({ uncertain }) => uncertain).length;
    const sure = all.length - doubtful;
    return [...(sure > 0 ? [`${sure} to ${verb}`] : []), ...(doubtful > 0 ? [`${doubtful} ${unsure}`] : [])];
  });
  return [...(failed ? ["Planning failed"] : []), ...parts].join(", ") || "No changes";
}

/** What a comparison is, and what it can't see. */
export const CAVEATS: Record<Comparison["source"], string> = {
  code: "This is a forecast from the code. It assumes that the earlier code was applied, and doesn't see drift.",
  state:
    "This is a forecast from the code and a state. It doesn't see what has drifted since that state was written.",
  plan: "These are the actions of a real plan.",
};
