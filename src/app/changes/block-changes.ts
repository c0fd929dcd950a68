/** A comparison in terms of the Blocks view, where one card stands for all of a block's instances. */
import type { ChangeStatus } from "../../diagram/architecture/model/types";
import { pushTo } from "../../terraform/cache";
import { addressText, blockText, modulesAlong } from "../../terraform/changes/addresses";
import type { Change, Comparison, Step } from "../../terraform/changes/types";
import { isChanged, isWorstUncertain, kindOf, labelOf, summaryOf } from "../../terraform/changes/wording";
import type { Project } from "../../terraform/types";
import type { BlockChanges, BlockMark, Ghost } from "../state/changes";

export function statusOf(change: Change): ChangeStatus {
  const kind = kindOf(change);
  return kind === "create" || kind === "update" || kind === "replace" || kind === "delete" ? kind : "move";
}

/** A block that loses some of its instances counts as replaced, as in the Architecture view. */
function markOf(all: readonly Change[]): BlockMark | undefined {
  const changes = all.filter(isChanged);
  const [first, other] = changes;
  if (!first) return undefined;
  const label = other || all.length > 1 ? summaryOf({ changes }) : labelOf(first);
  const uncertain = isWorstUncertain(changes);
  const statuses = new Set(changes.map(statusOf));
  if (statuses.size === 1 && (changes.length === all.length || statuses.has("move")))
    return { status: statusOf(first), label, uncertain };
  return {
    status: statuses.has("replace") || statuses.has("delete") ? "replace" : "update",
    label,
    uncertain,
  };
}

/** The steps up to the first block that the code doesn't have, if there is one. */
function missingPart(project: Project, dir: string, steps: readonly Step[]): readonly Step[] | undefined {
  const modules = modulesAlong(project, dir, steps);
  const depth = steps.findIndex(({ address }, index) => modules[index]?.byAddress.has(address) === false);
  return depth < 0 ? undefined : steps.slice(0, depth + 1);
}

export function blockChangesOf({ changes }: Comparison, project: Project, dir: string): BlockChanges {
  const byAddress = new Map<string, Change[]>();
  const gone = new Map<string, readonly Step[]>();
  for (const change of changes) {
    const { steps } = change;
    const prefixes = steps.map((_, index) => steps.slice(0, index + 1));
    for (const address of new Set(prefixes.flatMap((each) => [blockText(each), addressText(each)])))
      pushTo(byAddress, address, change);
    const missing = isChanged(change) ? missingPart(project, dir, steps) : undefined;
    if (missing) gone.set(blockText(missing), missing);
  }
  const marks = new Map<string, BlockMark>();
  for (const [address, all] of byAddress) {
    const mark = markOf(all);
    if (mark) marks.set(address, mark);
  }
  const ghosts = [...gone].flatMap(([address, steps]): Ghost[] => {
    const mark = marks.get(address);
    return mark
      ? [{ ...mark, module: addressText(steps.slice(0, -1)), address: steps.at(-1)?.address ?? "" }]
      : [];
  });
  return { marks, ghosts, count: changes.filter(isChanged).length };
}
