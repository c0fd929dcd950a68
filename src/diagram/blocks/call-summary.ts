/** What a module call builds, as its card shows it: the types, with their icons and counts. */
import { iconOf } from "../../cloud/icon";
import { MAX_INSTANCES, sizeOfExpansion } from "../../terraform/preview/expansion";
import type { ModuleInstance } from "../../terraform/preview/types";
import { counted } from "../../terraform/wording";
import { isAuxiliary } from "./auxiliary";

export interface TypeCount {
  readonly type: string;
  readonly icon: string;
  /** "3", or "3+" and "?" where some instances can't be counted. */
  readonly count: string;
}

export interface CallSummary {
  /** Those that say most about the module come first. */
  readonly types: readonly TypeCount[];
  /** "23 resources". */
  readonly total: string;
}

const MAX_ROWS = 4;

/** Nearly every module has some of these, so they tell least about it. */
const SUPPORTING_TYPES =
  /^(null|random|time|tls|local|terraform)_|^aws_(default_|iam_|route_table|network_acl|eip$|cloudwatch_log_group|launch_template|eks_a)|security_group$|_(subnet|parameter|option)_group$|_(service_account|project_service)$/;

/** These are what a module is for, however few of them it has. */
const LEADING_TYPES =
  /_(cluster|vpc|instance|function|bucket|lb|nat_gateway|virtual_machine|virtual_network|compute_network|service|node_group|autoscaling_group|database|table|queue|topic|distribution)$/;

function rankOf(type: string): number {
  if (isAuxiliary({ kind: "resource", type })) return 3;
  return SUPPORTING_TYPES.test(type) ? 2 : LEADING_TYPES.test(type) ? 0 : 1;
}

/** Reads only `count` and `for_each`, so typing in any other input costs nothing here. */
function summarize(tops: readonly ModuleInstance[]): CallSummary {
  const counts = new Map<string, number>();
  const uncounted = new Set<string>();
  let [room, complete] = [MAX_INSTANCES, true];
  const visit = (module: ModuleInstance): void => {
    for (const address of module.context.addressesIn(module.dir)) {
      const [block] = module.layersAt(address);
      if (!block || block.kind === "data") continue;
      const expansion = module.expansionOf(address);
      const size = sizeOfExpansion(expansion);
      room -= block.kind === "module" ? 1 + size : 1;
      if (room < 0) return;
      if (size === 0) continue;
      if (block.kind === "module") {
        const children = module.modulesOf(address);
        complete &&= children.length > 0;
        children.forEach(visit);
        continue;
      }
      const known = expansion.kind !== "unknown" && !module.placeholder;
      counts.set(block.type, (counts.get(block.type) ?? 0) + (known ? size : 0));
      if (!known) uncounted.add(block.type);
    }
  };
  tops.forEach(visit);
  const types = [...counts]
    .sort(([a, many], [b, more]) => rankOf(a) - rankOf(b) || more - many)
    .map(([type, count]) => ({
      type,
      icon: iconOf("resource", type),
      count: uncounted.has(type) ? (count > 0 ? `${count}+` : "?") : String(count),
    }));
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  if (complete && room >= 0 && uncounted.size === 0) return { types, total: counted(total, "resource") };
  return { types, total: total > 0 ? `${total}+ resources` : "resources not counted" };
}

/** Of all the call's instances, or of the one at a position. */
export function summaryOf(module: ModuleInstance, address: string, position?: number): CallSummary {
  return module.cached(address, `summary ${position}`, {
    compute: () => summarize(module.modulesOf(address).filter((_, index) => (position ?? index) === index)),
    inCycle: { types: [], total: "" },
  });
}

/**
 * The rows that a call's card keeps for its summary, or undefined if its module is not installed. It goes by the
 * module's text, so that no value moves a card.
 */
export function summaryRowsOf(module: ModuleInstance, address: string): number | undefined {
  const compute = (): number | undefined => {
    const callee = module.context.calleeOf(module.dir, address);
    if (!("dir" in callee)) return undefined;
    const types = new Set(module.context.addressesIn(callee.dir).map((each) => each.split(".")[0]));
    types.delete("data");
    return types.has("module") ? MAX_ROWS : Math.min(MAX_ROWS, types.size);
  };
  return module.cached(address, "summary rows", { compute, inCycle: undefined });
}

const MAX_IN_LAST_ROW = 5;

/** A row for each type. If they don't all fit, the last row holds the next few that have an icon of their own. */
export function summaryLines({ types }: CallSummary, rows: number): (readonly TypeCount[])[] {
  const lines = types.slice(0, rows).map((type) => [type]);
  const isFirstWithIcon = ({ icon }: TypeCount, index: number): boolean =>
    index >= rows - 1 && types.findIndex((other) => other.icon === icon) === index;
  const rest = types.filter(isFirstWithIcon).slice(0, MAX_IN_LAST_ROW);
  return rest.length > 1 ? [...lines.slice(0, -1), rest] : lines;
}
