import type { Comparison } from "../../terraform/changes/types";
import { exposuresOf } from "../exposure/exposures";
import type { Exposure } from "../exposure/types";

/**
 * The exposures that a change brings. Without the code from before, they are those of the instances that it creates or
 * changes. A real plan holds no code, so `code` is where they are looked for.
 */
export function newExposures({ before, after, changes }: Comparison, code = after): readonly Exposure[] {
  const exposures = code ? exposuresOf(code) : [];
  if (exposures.length === 0) return exposures;
  if (!before) {
    const changed = new Set(changes.flatMap(({ action, address }) => (action === "no-op" ? [] : address)));
    return exposures.filter(({ address, holder }) => changed.has(address) || changed.has(holder.address));
  }
  const moved = new Map(changes.map(({ address, previousAddress }) => [previousAddress, address]));
  const old = new Set(
    exposuresOf(before).map(({ code: kind, address }) => `${kind} ${moved.get(address) ?? address}`),
  );
  return exposures.filter(({ code: kind, address }) => !old.has(`${kind} ${address}`));
}
