/**
 * Decides what happens to each instance of the code after a change. As in a real plan, deciding and evaluating go
 * together: a reference reads an unknown value from an object that is replaced, and the old value from one that stays.
 */
import type { Expression, Path } from "../../hcl/ast";
import { traversalOf } from "../../hcl/walk";
import { memoize } from "../cache";
import { blockReferenceOf } from "../language/traversals";
import { fullAddress, rootOf } from "../preview/addresses";
import type { AttributeRequest, AttributeSource, Expansion, ResourceInstance } from "../preview/types";
import { toDouble } from "../values/float";
import { withFingerprints } from "../values/fingerprint";
import { MAYBE_PENDING, NO_MARKS, pendingIn, withMarks } from "../values/marks";
import { isMapping, type Mapping, type Marks, NULL, UNKNOWN, type Value } from "../values/value";
import { isPlaceholder } from "./addresses";
import { compareArguments, type Difference } from "./arguments";
import {
  createdAttribute,
  instanceOf,
  keptAttribute,
  lookedUp,
  marksAfterUpdate,
  recordedLookup,
} from "./attributes";
import { compareValues, type Verdict, worstOf } from "./compare-values";
import { awaitedBy } from "./dependencies";
import { withIgnored } from "./ignore-changes";
import { importedValues } from "./imported-values";
import { type Lifecycle, lifecycleOf, partAt, pathOf } from "./lifecycle";
import { importTargets } from "./moves";
import { compareProviderSettings } from "./provider-settings";
import type { Change, PriorInstance } from "./types";

export interface Decision
  extends Pick<Change, "action" | "uncertain" | "imported" | "reason" | "reasonCode"> {
  readonly prior: PriorInstance | undefined;
  readonly arguments: readonly Difference[];
  /** The arguments, with the old values of those whose changes are ignored. */
  readonly values: Mapping;
}

/** The baseline, under the addresses that it has after the moves. */
export interface Priors {
  at(address: string): PriorInstance | undefined;
  /** Why the baseline may have an instance that it doesn't list. */
  doubtAbout(instance: ResourceInstance): string | undefined;
  /** The address that a call to a module which is not installed had before. */
  formerCall(request: AttributeRequest): string;
}

const byKey = memoize(
  (instances: readonly ResourceInstance[]) => new Map(instances.map((each) => [each.key, [each]])),
);

function expansionsOf({ module, block }: ResourceInstance): Expansion[] {
  const expansions = [module.expansionOf(block.address)];
  for (let { call } = module; call; call = call.parent.call)
    expansions.push(call.parent.expansionOf(call.address));
  return expansions.filter(({ kind }) => kind === "unknown");
}

/** Two placeholders stand for the same instances if the same unknown values decide them. */
function haveSameInstances(before: ResourceInstance, after: ResourceInstance): boolean {
  const old = expansionsOf(before);
  return expansionsOf(after).every((now, index) => {
    const other = old[index];
    if (now.kind !== "unknown" || other?.kind !== "unknown" || now.argument !== other.argument) return false;
    return now.value && other.value
      ? compareValues(other.value, now.value) === "same"
      : now.reason === other.reason;
  });
}

function actionOf(changes: readonly Difference[]): Pick<Decision, "action" | "uncertain" | "reasonCode"> {
  if (changes.some(({ forces, uncertain }) => forces === "yes" && !uncertain))
    return { action: "replace", uncertain: false, reasonCode: "replace_because_cannot_update" };
  if (changes.some(({ forces }) => forces !== "no")) return { action: "replace", uncertain: true };
  if (changes.length === 0) return { action: "no-op", uncertain: false };
  return { action: "update", uncertain: changes.every(({ uncertain }) => uncertain) };
}

function withIgnoredChanges(before: Mapping, instance: ResourceInstance, { ignored }: Lifecycle): Mapping {
  const ignoring = ignored.reduce<Value | undefined>(
    (values, path) => withIgnored(before, values, path, instance.schema?.block),
    instance.values,
  );
  return ignoring && isMapping(ignoring) ? ignoring : instance.values;
}

function decideImported(instance: ResourceInstance, lifecycle: Lifecycle): Decision | undefined {
  const id = importTargets(rootOf(instance.module)).get(instance.address);
  if (!id) return undefined;
  const before = importedValues(instance, id);
  const values = withIgnoredChanges(before, instance, lifecycle);
  const changes =
    before === instance.values
      ? []
      : compareArguments(before, values, instance.schema, false).filter(
          // The others are the code's own values, of which an unknown one can't be seen to be the same.
          ({ path: [name] }) =>
            before.entries.get(String(name)) !== instance.values.entries.get(String(name)),
        );
  const reason =
    changes.length === 0
      ? "Only a real plan can show how the existing object differs from the code."
      : undefined;
  return { ...actionOf(changes), prior: undefined, arguments: changes, values, imported: true, reason };
}

export class Forecaster implements AttributeSource {
  readonly fingerprints = true;

  private readonly decisions = new Map<string, Decision>();

  /** The calls that are not installed whose outputs were taken to stay as they are. */
  readonly trustedCalls = new Set<string>();

  /** `mayChange` is about a call whose module is not installed, by its address without its own key. */
  constructor(
    private readonly priors: Priors,
    private readonly mayChange: (call: string) => boolean,
  ) {}

  decisionOf({
    module,
    block,
    address,
  }: Pick<ResourceInstance, "module" | "block" | "address">): Decision | undefined {
    const decided = this.decisions.get(address);
    if (decided) return decided;
    const compute = (): Map<string, Decision> => {
      const lifecycle = lifecycleOf(module.layersAt(block.address));
      return new Map(
        module.instancesOf(block.address).map((each) => [each.address, this.decide(each, lifecycle)]),
      );
    };
    const all = module.cached(block.address, "decisions", { compute, inCycle: new Map<string, Decision>() });
    if (all.has(address)) all.forEach((decision, each) => this.decisions.set(each, decision));
    return all.get(address);
  }

  read(request: AttributeRequest): Value {
    const { block, attribute = "" } = request;
    if (block.kind === "data") return this.readLookup(request);
    if (block.kind === "module") return this.readOutput(request);
    const decision = block.kind === "resource" ? this.decisionOf(request) : undefined;
    if (!decision) return withFingerprints(request.value, () => `${request.address}.${request.attribute}`);
    const { prior, action, uncertain, imported = false } = decision;
    if (!prior || (action === "replace" && !uncertain))
      return createdAttribute(request, uncertain || (imported && action !== "replace"));
    const isUpdated = decision.arguments.some(({ marksOnly }) => !marksOnly);
    const marks = action === "replace" ? MAYBE_PENDING : isUpdated ? marksAfterUpdate(request) : undefined;
    const [kept, written] = [decision.values, instanceOf(request)?.values].map((values) =>
      values?.entries.get(attribute),
    );
    const isIgnored =
      (request.configured || prior.instance) &&
      kept !== written &&
      compareValues(kept ?? NULL, written ?? NULL) !== "same";
    const read = isIgnored ? { ...request, value: kept ?? UNKNOWN, configured: kept !== undefined } : request;
    const isChanged = decision.arguments.some(({ path }) => path[0] === attribute);
    return keptAttribute(read, prior, marks && uncertain ? MAYBE_PENDING : marks, isChanged);
  }

  private readOutput(request: AttributeRequest): Value {
    const { module, block, address, attribute, value } = request;
    const call = fullAddress(module, block.address);
    if (this.mayChange(call))
      return withFingerprints(withMarks(value, MAYBE_PENDING), () => `new ${address}.${attribute}`);
    this.trustedCalls.add(call);
    return withFingerprints(value, () => `${this.priors.formerCall(request)}.${attribute}`);
  }

  private readLookup(request: AttributeRequest): Value {
    const value = recordedLookup(request, this.priors.at(request.address)) ?? lookedUp(request);
    return request.configured ? value : withMarks(value, this.deferral(request));
  }

  /** Terraform reads a data source only during the apply if its arguments are unknown, or it waits for a change. */
  private deferral(request: AttributeRequest): Marks | undefined {
    const { module, block } = request;
    const pending = pendingIn(instanceOf(request)?.values ?? NULL);
    if (pending) return { ...NO_MARKS, pending };
    const compute = (): boolean =>
      awaitedBy({ module, address: block.address }).some(
        (each) => (this.decisionOf(each)?.action ?? "no-op") !== "no-op",
      );
    return module.cached(block.address, "deferred", { compute, inCycle: false }) ? MAYBE_PENDING : undefined;
  }

  private decide(instance: ResourceInstance, lifecycle: Lifecycle): Decision {
    const prior = this.priors.at(instance.address);
    if (!prior) return decideImported(instance, lifecycle) ?? this.decideNew(instance);
    const values = withIgnoredChanges(prior.values, instance, lifecycle);
    const changes = [
      ...(values === prior.values
        ? []
        : compareArguments(prior.values, values, instance.schema, !prior.instance)),
      ...(prior.instance ? compareProviderSettings(prior.instance, instance) : []),
    ];
    const { action, uncertain, reasonCode } = actionOf(changes);
    const decision = { action, uncertain, reasonCode, prior, arguments: changes, values };
    const replaced = (uncertain: boolean, reason: string, reasonCode?: string): Decision => ({
      ...decision,
      action: "replace",
      uncertain,
      reason,
      reasonCode,
    });
    if (prior.tainted) return replaced(false, "It is tainted.", "replace_because_tainted");
    if (prior.type !== instance.block.type)
      return replaced(true, `It moves from a ${prior.type}, and only its provider knows what that does.`);
    if (decision.action === "replace" && !decision.uncertain) return decision;
    const triggered = lifecycle.triggers.map((trigger) => this.triggerOf(instance, trigger));
    const trigger =
      triggered.find((each) => each?.verdict === "differs") ??
      triggered.find((each) => each?.verdict === "maybe");
    if (trigger) {
      const verb = trigger.verdict === "differs" ? "changes" : "may change";
      return replaced(
        trigger.verdict === "maybe",
        `Its replace_triggered_by names ${trigger.name}, which ${verb}.`,
        "replace_by_triggers",
      );
    }
    if (prior.instance && isPlaceholder(prior.steps) && !haveSameInstances(prior.instance, instance))
      return replaced(
        true,
        "Its count or for_each is not known, and may change. Instances may be destroyed.",
      );
    // There may be no such instance at all.
    return decision.action !== "no-op" && isPlaceholder(prior.steps)
      ? { ...decision, uncertain: true }
      : decision;
  }

  private decideNew(instance: ResourceInstance): Decision {
    const base = { prior: undefined, arguments: [], values: instance.values };
    const own = expansionsOf(instance).map((expansion) =>
      expansion.kind === "unknown" ? expansion.reason : undefined,
    )[0];
    const reason = own ?? this.priors.doubtAbout(instance);
    return { ...base, action: "create", uncertain: reason !== undefined, reason };
  }

  private triggerOf(
    instance: ResourceInstance,
    trigger: Expression,
  ): { name: string; verdict: Verdict } | undefined {
    const reference = blockReferenceOf(traversalOf(trigger));
    if (!reference) return undefined;
    const { module } = instance;
    const [first] = reference.rest;
    const given =
      first?.kind === "index" ? module.evaluator().evaluate(first.key, instance).value : undefined;
    const key =
      given?.kind === "number" ? toDouble(given.value) : given?.kind === "string" ? given.value : undefined;
    const path = pathOf(reference.rest.slice(given ? 1 : 0));
    const all = module.instancesOf(reference.address);
    const targets = key === undefined || all[0]?.placeholder ? all : (byKey(all).get(key) ?? []);
    const verdict = worstOf(targets.map((target) => this.changeAt(target, path)));
    return { name: [reference.address, ...path].join("."), verdict };
  }

  /** Only an update or a replacement sets off a trigger, and for an attribute only if that one changes. */
  private changeAt(target: ResourceInstance, path: Path): Verdict {
    const decision = this.decisionOf(target);
    if (!decision?.prior || (decision.action !== "update" && decision.action !== "replace")) return "same";
    const [attribute] = path;
    if (typeof attribute !== "string")
      return decision.uncertain && decision.arguments.every(({ uncertain }) => uncertain)
        ? "maybe"
        : "differs";
    const [old, now] = [
      decision.prior.values,
      decision.action === "replace" ? target.values : decision.values,
    ].map((values) => partAt(values, path));
    if (now && now.kind !== "null") {
      const changes = decision.arguments.some((change) => change.path[0] === attribute && !change.marksOnly);
      return changes || decision.action === "replace" ? compareValues(old ?? NULL, now) : "same";
    }
    if (decision.arguments.some((change) => change.path[0] === attribute)) return old ? "differs" : "same";
    const value = this.read({ ...target, attribute, value: UNKNOWN, configured: false });
    // The `output` of a `terraform_data` goes with its `input`.
    if (value.kind === "null" && attribute === "output") return this.changeAt(target, ["input"]);
    return value.marks?.pending === "sure" ? "differs" : value.marks?.pending ? "maybe" : "same";
  }
}
