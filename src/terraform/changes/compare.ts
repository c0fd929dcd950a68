/** Forecasts what applying some code would do: after other code was applied, or to a state. */
import { memoize } from "../cache";
import { layersOf } from "../overrides";
import type { Contents } from "../preview/contents";
import { Preview } from "../preview/preview";
import type { PreviewInputs, ResourceInstance } from "../preview/types";
import type { Value } from "../values/value";
import { addressText, blockAt, compareSteps, isPlaceholder, stepsOf } from "./addresses";
import { EXISTING_ATTRIBUTES } from "./attributes";
import { type Place, withDependencies } from "./dependencies";
import { type Decision, Forecaster } from "./forecaster";
import { withCopiesFrom } from "./installed-copies";
import { lifecycleOf } from "./lifecycle";
import { assumptionDoubt, enclosing, type Moved, MovedBaseline } from "./moved-baseline";
import { removalOf, UNSTATED_REMOVAL } from "./moves";
import { settingsNotes, syntaxNote } from "./notes";
import { compareOpaqueCalls } from "./opaque-calls";
import { masked, maskedSides } from "./secrets";
import type { Baseline, Change, Comparison, PriorInstance, State, Step } from "./types";
import { REASONS } from "./wording";

function managedIn({ instances, placeholders }: Contents): ResourceInstance[] {
  return [...instances, ...placeholders].filter(({ block }) => block.kind === "resource");
}

/** Kept by its inputs, since the code before a change stays the same while the code after it is edited. */
const baselineOf = memoize((inputs: PreviewInputs): Baseline & { readonly contents: Contents } => {
  const contents = new Preview({ ...inputs, attributes: EXISTING_ATTRIBUTES }, "once").contents();
  const instances = managedIn(contents).map((instance): PriorInstance => {
    const { address, block, values } = instance;
    return { address, steps: stepsOf(instance), mode: "managed", type: block.type, values, instance };
  });
  return { source: "code", instances, unexpanded: contents.unexpanded, contents };
});

function deletionCode(
  { project, dir }: PreviewInputs,
  { item, steps }: Moved<PriorInstance>,
  after: Contents,
): string {
  const found = blockAt(project, dir, steps);
  if (!found)
    return addressText(steps) === item.address
      ? "delete_because_no_resource_config"
      : "delete_because_no_move_target";
  const module = modulesByAddress(after).get(addressText(steps.slice(0, -1)));
  if (!module) return "delete_because_no_module";
  const { kind } = module.expansionOf(found.block.address);
  const key = steps.at(-1)?.key;
  if (kind === "count" && typeof key === "number") return "delete_because_count_index";
  if (kind === "for_each" && typeof key === "string") return "delete_because_each_key";
  return kind === "disabled" ? "delete_because_enabled_false" : "delete_because_wrong_repetition";
}

const modulesByAddress = memoize(
  ({ modules }: Contents) => new Map(modules.map((each) => [each.address, each])),
);
const gapsByAddress = memoize(
  ({ unexpanded }: Contents) => new Map(unexpanded.map((each) => [each.address, each])),
);

function isProtected({ project, dir }: PreviewInputs, steps: readonly Step[]): boolean {
  const found = blockAt(project, dir, steps);
  return found !== undefined && lifecycleOf(layersOf(found.module, found.block)).preventDestroy;
}

/** Why an instance that the code no longer lists may stay all the same, or may never have been there. */
function deletionDoubt(
  inputs: PreviewInputs,
  { item, steps }: Moved<PriorInstance>,
  after: Contents,
): string | undefined {
  const gap = enclosing(gapsByAddress(after), steps);
  if (gap) return `The instances of ${gap.address} are not known. ${gap.reason}`;
  if (isPlaceholder(item.steps)) return "Before the change, its count or for_each was not known.";
  const found = blockAt(inputs.project, inputs.dir, steps);
  const module = modulesByAddress(after).get(addressText(steps.slice(0, -1)));
  if (!found) return undefined;
  const now = module && { module, block: found.block };
  return (item.instance && assumptionDoubt(item.instance)) ?? (now && assumptionDoubt(now));
}

function removal(inputs: PreviewInputs, moved: Moved<PriorInstance>, after: Contents): Change {
  const { item, steps } = moved;
  const address = addressText(steps);
  const base = {
    address,
    steps,
    previousAddress: address === item.address ? undefined : item.address,
    mode: "managed",
    type: item.type,
    arguments: [],
    before: masked(item.values),
    deposed: item.deposed,
  } as const;
  const kind = removalOf(inputs.project, inputs.dir, steps);
  if (kind === "forget") return { ...base, action: "forget", uncertain: false };
  if (item.deposed)
    return { ...base, action: "delete", uncertain: false, reason: "An earlier replacement left it behind." };
  const doubt = kind === "unstated" ? UNSTATED_REMOVAL : deletionDoubt(inputs, moved, after);
  const reasonCode = doubt ? undefined : deletionCode(inputs, moved, after);
  const reason = doubt ?? REASONS.get(reasonCode ?? "");
  return {
    ...base,
    action: "delete",
    uncertain: doubt !== undefined,
    reasonCode,
    reason,
    prevented: isProtected(inputs, steps),
  };
}

function placeOf({ module, block }: ResourceInstance): Place {
  return { module, address: block.address };
}

/** Terraform passes `create_before_destroy` on to everything that such a resource depends on. */
function createdFirst(instances: readonly ResourceInstance[]): (place: Place) => boolean {
  const asking = instances.filter(
    ({ module, block }) => lifecycleOf(module.layersAt(block.address)).createBeforeDestroy,
  );
  return asking.length > 0 ? withDependencies(asking.map(placeOf)) : () => false;
}

function changeOf(
  instance: ResourceInstance,
  decision: Decision,
  isCreatedFirst: (place: Place) => boolean,
): Change {
  const { address, block, module } = instance;
  const { action, prior, values } = decision;
  // Masking reads every argument, and most reports show only those that differ.
  let sides: (Value | undefined)[] | undefined = action === "no-op" ? [] : undefined;
  const side = (index: 0 | 1): Value | undefined =>
    (sides ??= maskedSides(prior?.values, action === "update" ? values : instance.values))[index];
  return {
    action,
    uncertain: decision.uncertain,
    imported: decision.imported,
    reasonCode: decision.reasonCode,
    reason: decision.reason,
    arguments: decision.arguments,
    createBeforeDestroy: action === "replace" && isCreatedFirst(placeOf(instance)),
    address,
    steps: stepsOf(instance),
    previousAddress: prior && prior.address !== address ? prior.address : undefined,
    mode: "managed",
    type: block.type,
    prevented: action === "replace" && lifecycleOf(module.layersAt(block.address)).preventDestroy,
    get before() {
      return side(0);
    },
    get after() {
      return side(1);
    },
  };
}

/** Past a chain of this many calls that are not installed, each feeding the next, all such calls may change. */
const MAX_ROUNDS = 6;

/**
 * The outputs of a call that is not installed may change if its inputs do. Two calls may feed each other, so that
 * can't be asked while evaluating. Instead the code is evaluated again whenever a call that was trusted has changed.
 */
function evaluateAfter(moved: MovedBaseline, before: Contents | undefined, inputs: PreviewInputs) {
  const changed = new Set<string>();
  for (let round = 1; ; round++) {
    const forecaster = new Forecaster(moved, (call) => round > MAX_ROUNDS || changed.has(call));
    const preview = new Preview({ ...inputs, attributes: forecaster }, "once");
    const after = preview.contents();
    const calls = compareOpaqueCalls(moved, preview.root, { before, after });
    // Deciding reads values too, such as those of a provider's settings.
    const decisions = new Map(
      managedIn(after).map((instance) => [instance, forecaster.decisionOf(instance)]),
    );
    const found = calls.changes.flatMap(({ action, address }) =>
      action === "replace" || action === "update" ? address : [],
    );
    if (!found.some((address) => forecaster.trustedCalls.has(address))) return { after, decisions, ...calls };
    for (const address of found) changed.add(address);
  }
}

function forecast(baseline: Baseline, before: Contents | undefined, inputs: PreviewInputs): Comparison {
  const moved = new MovedBaseline(baseline, inputs.project, inputs.dir);
  const { after, decisions, changes, notes, covered } = evaluateAfter(moved, before, inputs);
  const instances = [...decisions.keys()];
  let found: ((place: Place) => boolean) | undefined;
  const isCreatedFirst = (place: Place): boolean => (found ??= createdFirst(instances))(place);
  for (const [instance, decision] of decisions) {
    const change = decision && changeOf(instance, decision, isCreatedFirst);
    if (change && (decision.prior || !enclosing(covered, change.steps))) changes.push(change);
  }
  const kept = new Set(instances.map(({ address }) => address));
  const gone = [...moved.instances].flatMap(([address, each]) => (kept.has(address) ? [] : each));
  for (const each of [...gone, ...moved.deposed]) {
    if (each.item.mode === "managed" && !enclosing(covered, each.steps))
      changes.push(removal(inputs, each, after));
  }
  return {
    source: baseline.source,
    changes: changes.sort((a, b) => compareSteps(a.steps, b.steps)),
    drift: [],
    notes: [...notes, ...syntaxNote(inputs, "after")],
    before,
    after,
  };
}

/** What applying `after` would do where `before` was applied. Pass the same `before` again to save its evaluation. */
export function comparePreviews(before: PreviewInputs, after: PreviewInputs): Comparison {
  const baseline = baselineOf(withCopiesFrom(before, after));
  const comparison = forecast(baseline, baseline.contents, withCopiesFrom(after, before));
  return {
    ...comparison,
    notes: [...syntaxNote(before, "before"), ...settingsNotes(before, after), ...comparison.notes],
  };
}

/** What applying the code would do to a state, if nothing has drifted. */
export function compareWithState({ instances }: State, after: PreviewInputs): Comparison {
  return forecast({ source: "state", instances, unexpanded: [] }, undefined, after);
}
