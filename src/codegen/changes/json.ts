/** A comparison in the shape of a plan as `terraform show -json` prints it. */
import { addressText, isPlaceholder } from "../../terraform/changes/addresses";
import type { Change, Comparison } from "../../terraform/changes/types";
import { actionsOf, isChanged, replacePathsOf } from "../../terraform/changes/wording";
import { isSensitive, type Json, jsonOf, maskOf } from "../value-json";

function resourceChange(change: Change): Json {
  const { address, steps, mode, type, before, after } = change;
  const last = steps.at(-1);
  const paths = replacePathsOf(change);
  return {
    address,
    previous_address: change.previousAddress,
    module_address: addressText(steps.slice(0, -1)) || undefined,
    mode,
    type,
    name: last?.address.split(".").at(-1),
    index: last?.key,
    deposed: change.deposed,
    change: {
      actions: [...actionsOf(change)],
      before: before && jsonOf(before, isSensitive),
      after: after && jsonOf(after, isSensitive),
      after_unknown: after && maskOf(after, (value) => value.kind === "unknown" && !isSensitive(value)),
      before_sensitive: before && maskOf(before, isSensitive),
      after_sensitive: after && maskOf(after, isSensitive),
      replace_paths: paths.length > 0 ? paths.map((path) => [...path]) : undefined,
      importing: change.imported ? {} : undefined,
    },
    action_reason: change.reasonCode,
    uncertain: change.uncertain || undefined,
    prevent_destroy: change.prevented || undefined,
    reason: change.reason,
  };
}

function isListed({ mode, steps }: Change): boolean {
  return mode !== "module" && !isPlaceholder(steps);
}

export function changesJson({ source, changes, drift, notes }: Comparison): Json {
  const unexpanded = changes.filter((change) => !isListed(change) && isChanged(change));
  return {
    format_version: "1.0",
    source,
    resource_changes: changes.filter(isListed).map(resourceChange),
    resource_drift: drift.length > 0 ? drift.map(resourceChange) : undefined,
    unexpanded: unexpanded.map((change) => ({
      address: change.address,
      previous_address: change.previousAddress,
      actions: [...actionsOf(change)],
      uncertain: change.uncertain || undefined,
      reason: change.reason,
    })),
    notes: [...notes],
  };
}
