/** What a view asks of the preview about one block. */
import type { Expression, Path } from "../../hcl/ast";
import { followPath, pathStartsWith } from "../../hcl/path";
import { memoize } from "../cache";
import { elementOf } from "../eval/access";
import { attempt, Fault } from "../values/fault";
import { SENSITIVE, withMarks } from "../values/marks";
import { number, type Origin, string, UNKNOWN, type Value } from "../values/value";
import { PLACEHOLDER, rootOf } from "./addresses";
import { iterationsOf } from "./expansion";
import { isSecret } from "./named-values";
import { computeInstances } from "./resources";
import { referencedBy } from "./tracing";
import type { Iteration, ModuleInstance, ResourceInstance } from "./types";

/** One step from a module into one that it calls. Without a key, the first instance is meant. */
export interface CallStep {
  readonly call: string;
  readonly key?: string | number | undefined;
}

/** The instance that a chain of calls leads to. Where a call has no such instance, its placeholder stands in. */
export function followCalls(root: ModuleInstance, steps: readonly CallStep[]): ModuleInstance | undefined {
  let module: ModuleInstance | undefined = root;
  for (const { call, key } of steps) {
    const instances: readonly ModuleInstance[] = module?.modulesOf(call) ?? [];
    module =
      instances.find((instance) => instance.call?.key === key) ??
      instances[0] ??
      module?.moduleAt(call, PLACEHOLDER);
  }
  return module;
}

const byKey = memoize(
  (instances: readonly ResourceInstance[]) => new Map(instances.map((each) => [each.key, each])),
);

/** The resource instance, or the placeholder, that an origin names. `module` is any instance of the same preview. */
export function instanceAt(module: ModuleInstance, { kind, steps }: Origin): ResourceInstance | undefined {
  let holder: ModuleInstance | undefined = rootOf(module);
  for (const { address, key } of steps.slice(0, -1)) {
    const placeholder: boolean = holder?.expansionOf(address).kind === "unknown";
    holder = holder?.moduleAt(address, { key, placeholder });
  }
  const last = steps.at(-1);
  return holder && last && kind === "resource"
    ? byKey(holder.instancesOf(last.address)).get(last.key)
    : undefined;
}

/** The instance of which a value is surely an attribute, as a subnet's `vpc_id` is a network's `id` or `name`. */
export function instanceNamedBy(module: ModuleInstance, value: Value): ResourceInstance | undefined {
  const { source } = value;
  if (source?.kind === "attribute") return instanceAt(module, source.origin);
  const [origin, other] = referencedBy(value);
  const instance = origin && !other && value.kind === "string" ? instanceAt(module, origin) : undefined;
  const own = instance?.values.entries.get(origin?.attribute ?? "");
  return own?.kind === "string" && value.kind === "string" && own.value === value.value
    ? instance
    : undefined;
}

/** A block's instances or, if it has none, a placeholder that shows what one would be like. */
export function samplesOf(module: ModuleInstance, address: string): readonly ResourceInstance[] {
  const instances = module.instancesOf(address);
  if (instances.length > 0) return instances;
  return module.cached(address, "sample", {
    compute: () => computeInstances(module, address, [PLACEHOLDER]),
    inCycle: [],
  });
}

function partAt(value: Value, path: Path): Value {
  const part = attempt(() =>
    path.reduce(
      (whole, step) => elementOf(whole, typeof step === "number" ? number(step) : string(step)),
      value,
    ),
  );
  return part instanceof Fault ? UNKNOWN : part;
}

/** Evaluates an expression that need not be in the module, such as one that is being typed. Nothing is kept. */
export function evaluateIn(module: ModuleInstance, expression: Expression, iteration?: Iteration): Value {
  return module.evaluator().evaluate(expression, iteration).value;
}

/**
 * The value at a path of any block's text, in the instance at `position`. There are several inside a
 * `dynamic` block, and none where nothing is written.
 */
export function valuesAt(module: ModuleInstance, address: string, path: Path, position = 0): Value[] {
  const layers = module.layersAt(address);
  const kind = layers[0]?.kind;
  const instance = kind === "resource" || kind === "data" ? samplesOf(module, address)[position] : undefined;
  const evaluated = instance?.arguments.filter((argument) => pathStartsWith(path, argument.path)) ?? [];
  if (evaluated.length > 0)
    return evaluated.map((argument) => partAt(argument.value, path.slice(argument.path.length)));
  for (const { body } of layers.toReversed()) {
    const { place, rest } = followPath(body, path);
    if (!("value" in place)) continue;
    const iteration =
      instance ?? (kind === "module" ? iterationsOf(module.expansionOf(address))[position] : undefined);
    const value = partAt(evaluateIn(module, place.value, iteration), rest);
    const feedsSecret =
      kind === "module" &&
      isSecret(followCalls(module, [{ call: address }])?.layersAt(`var.${path[0]}`) ?? []);
    const isOwnSecret = (path[0] === "default" || path[0] === "value") && isSecret(layers);
    return [feedsSecret || isOwnSecret ? withMarks(value, SENSITIVE) : value];
  }
  return [];
}
