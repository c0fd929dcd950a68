/** A real plan as a comparison: Terraform's own actions, reasons and drift. */
import type { Path } from "../../hcl/ast";
import { pathStartsWith } from "../../hcl/path";
import type { SchemaSource, TypeSchema } from "../../schema/types";
import { argumentChange } from "../../terraform/changes/arguments";
import { unmatched } from "../../terraform/changes/compare-values";
import { maskedSides } from "../../terraform/changes/secrets";
import type { Action, ArgumentChange, Change, Comparison } from "../../terraform/changes/types";
import { REASONS } from "../../terraform/changes/wording";
import { fingerprintOf } from "../../terraform/values/fingerprint";
import {
  compareText,
  hasParts,
  isCollection,
  isMapping,
  isSequence,
  type Value,
} from "../../terraform/values/value";
import { counted } from "../../terraform/wording";
import { InputError } from "../input-error";
import type { PlanJson, ResourceChange } from "./formats";
import { schemasOf, stepsReader } from "./resources";
import { type Place, placeOf, Secrets } from "./values";

const ACTIONS: ReadonlyMap<string, Action> = new Map([
  ...(["no-op", "create", "read", "update", "delete", "forget"] as const).map(
    (action) => [action, action] as const,
  ),
  ["delete,create", "replace"],
  ["create,delete", "replace"],
  ["create,forget", "create"],
  ["forget,create", "create"],
]);

function isBlank(value: Value | undefined): boolean {
  return (
    !value ||
    value.kind === "null" ||
    (isCollection(value) && !hasParts(value)) ||
    (value.kind === "string" && value.value === "")
  );
}

/** Terraform has decided already, so this only finds where the two sides differ. */
function differences(
  before: Value,
  after: Value,
  schema: TypeSchema | undefined,
  forcing: readonly Path[],
): ArgumentChange[] {
  const found: ArgumentChange[] = [];
  const visit = (old: Value | undefined, now: Value | undefined, path: Path): void => {
    if (old && now && isMapping(old) && isMapping(now)) {
      for (const key of [...new Set([...old.entries.keys(), ...now.entries.keys()])].sort(compareText))
        visit(old.entries.get(key), now.entries.get(key), [...path, key]);
      return;
    }
    if (old && now && isSequence(old) && isSequence(now) && [...old.items, ...now.items].every(isMapping)) {
      const { removed, added } = unmatched(old.items, now.items);
      const positions = new Map(
        [...old.items.entries(), ...now.items.entries()].map(([index, item]) => [item, index]),
      );
      const isPaired = removed.length === added.length;
      for (const [i, item] of removed.entries())
        visit(item, isPaired ? added[i] : undefined, [...path, positions.get(item) ?? i]);
      for (const item of isPaired ? [] : added) visit(undefined, item, [...path, positions.get(item) ?? 0]);
      return;
    }
    const fingerprint = old && fingerprintOf(old);
    if (fingerprint !== undefined && now && fingerprint === fingerprintOf(now)) return;
    const forces = forcing.some((each) => pathStartsWith(path, each) || pathStartsWith(each, path));
    // Every computed attribute of a replaced object is unknown, and listing them would hide the cause.
    const isEcho = now?.kind === "unknown" && now.marks?.pending && isComputed(schema, path);
    if (!forces && (isEcho || (isBlank(old) && isBlank(now)))) return;
    const [a, b] = [old, now].map((value) => (value?.kind === "null" ? undefined : value));
    found.push(argumentChange(path, a, b, { forces: forces ? "yes" : "no", uncertain: false }));
  };
  visit(before, after, []);
  return found;
}

function isComputed(schema: TypeSchema | undefined, path: Path): boolean {
  let block = schema?.block;
  for (const name of path.filter((step) => typeof step === "string")) {
    const attribute = block?.attributes.get(name);
    if (attribute) return attribute.computed === true;
    block = block?.blocks.get(name)?.block;
  }
  return path[0] === "id";
}

/** A step into a set is the element itself, which may be a secret. */
function pathOf(steps: readonly unknown[]): Path {
  const end = steps.findIndex((step) => typeof step !== "string" && typeof step !== "number");
  return steps.slice(0, end < 0 ? undefined : end) as Path;
}

function secretsOutsideResources({
  variables,
  configuration,
  planned_values,
  prior_state,
}: PlanJson): unknown[] {
  const declared = Object.entries(configuration?.root_module?.variables ?? {});
  const outputs = [planned_values?.outputs, prior_state?.values?.outputs].flatMap((each) =>
    Object.values(each ?? {}),
  );
  return [
    ...declared.flatMap(([name, { sensitive }]) => (sensitive ? [variables[name]?.value] : [])),
    ...outputs.flatMap(({ sensitive, value }) => (sensitive ? [value] : [])),
  ];
}

function notesOf({ errored, complete, deferred_changes: deferred }: PlanJson): string[] {
  if (errored === true)
    return ["Planning ended with an error, so this plan is not complete and can't be applied."];
  if (deferred.length > 0) return [`The plan leaves ${counted(deferred.length, "change")} for a later plan.`];
  return complete === false ? ["The plan is not complete. It may have been made with -target."] : [];
}

export async function comparisonOfPlan(
  name: string,
  plan: PlanJson,
  source: SchemaSource,
): Promise<Comparison> {
  const isObject = ({ mode }: ResourceChange): boolean => mode === "managed" || mode === "data";
  const [changes = [], drift = []] = [plan.resource_changes, plan.resource_drift].map((each) =>
    each.filter(isObject),
  );
  const all = [...changes, ...drift];
  const schemaOf = await schemasOf(
    all.map((each) => ({ ...each, provider: each.provider_name })),
    source,
  );
  // What is sensitive on one side is masked on both.
  const placeIn = (resource: ResourceChange, unknown?: unknown): Place =>
    placeOf(
      schemaOf(resource),
      resource.type,
      [resource.change.before_sensitive, resource.change.after_sensitive],
      unknown,
    );
  const secrets = new Secrets();
  secrets.collect(secretsOutsideResources(plan));
  for (const resource of all) {
    const { before, after, actions } = resource.change;
    for (const side of actions[0] === "no-op" ? [before] : [before, after])
      secrets.collect(side, placeIn(resource));
  }
  const stepsOf = stepsReader();

  const changeOf = (resource: ResourceChange): Change => {
    const { address, change, action_reason: reasonCode } = resource;
    const action = ACTIONS.get(change.actions.join());
    if (!action)
      throw new InputError(
        `${name} has an action for ${address} that this version of Groundplan doesn't know.`,
      );
    const side = (json: unknown, unknown?: unknown): Value | undefined =>
      action === "no-op" || json === null || json === undefined
        ? undefined
        : secrets.masked(json, placeIn(resource, unknown));
    const [before, after] = maskedSides(side(change.before), side(change.after, change.after_unknown));
    const replacePaths = change.replace_paths.map(pathOf);
    const forgetsOld = action === "create" && change.actions.length > 1;
    return {
      address,
      steps: stepsOf(resource.module_address, resource, resource.index),
      previousAddress:
        resource.previous_address && resource.previous_address !== address
          ? resource.previous_address
          : undefined,
      mode: resource.mode === "data" ? "data" : "managed",
      type: resource.type,
      action,
      uncertain: false,
      imported: Boolean(change.importing),
      createBeforeDestroy: action === "replace" && change.actions[0] === "create",
      deposed: resource.deposed ?? undefined,
      reasonCode: reasonCode ?? undefined,
      reason: forgetsOld
        ? "The object that it replaces is no longer managed, and is not destroyed."
        : REASONS.get(reasonCode ?? ""),
      arguments: before && after ? differences(before, after, schemaOf(resource), replacePaths) : [],
      before,
      after,
      planned: { actions: change.actions, replacePaths },
    };
  };
  return {
    source: "plan",
    changes: changes.map(changeOf),
    drift: drift.map(changeOf),
    notes: notesOf(plan),
    failed: plan.errored === true,
  };
}
