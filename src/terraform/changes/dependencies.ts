/** Which resources a block waits for, through locals, inputs and outputs. Terraform works this out block by block. */
import { literalValue } from "../../hcl/literal";
import { traversalOf } from "../../hcl/walk";
import { memoize } from "../cache";
import { contentsOfCall } from "../preview/contents";
import type { ModuleInstance, ResourceInstance } from "../preview/types";
import type { Reference } from "../types";

/** A block in one instance of a module. */
export interface Place {
  readonly module: ModuleInstance;
  readonly address: string;
}

function referencesAt({ module, address }: Place): Reference[] {
  return module
    .layersAt(address)
    .flatMap(({ references }) => references.filter(({ role }) => role === "value"));
}

/** Terraform narrows a reference to one output only if nothing but constant keys leads to it. */
function outputNamedBy({ expression, attribute }: Reference): string | undefined {
  const [, ...steps] = traversalOf(expression).steps;
  const before = steps.slice(
    0,
    steps.findIndex(({ kind }) => kind === "member"),
  );
  return before.every((step) => step.kind === "index" && literalValue(step.key) !== undefined)
    ? attribute
    : undefined;
}

function everythingIn(module: ModuleInstance, call: string): Place[] {
  return contentsOfCall(module, call).modules.flatMap((child) =>
    [...child.context.inputs.project.module(child.dir).byAddress.keys()].map((address) => ({
      module: child,
      address,
    })),
  );
}

function targetsOf(module: ModuleInstance, references: readonly Reference[]): Place[] {
  return references.flatMap((reference): Place[] => {
    const { address, path } = reference;
    if (!address.startsWith("module.")) return [{ module, address }];
    const output = path[0] === "depends_on" ? undefined : outputNamedBy(reference);
    if (output === undefined) return everythingIn(module, address);
    return module.modulesOf(address).map((child) => ({ module: child, address: `output.${output}` }));
  });
}

/** What the calls that lead to a module name in one of these arguments. */
function targetsOfCalls({ call }: ModuleInstance, names: readonly string[]): Place[] {
  if (!call) return [];
  const references = referencesAt({ module: call.parent, address: call.address });
  const own = references.filter(({ path }) => names.includes(String(path[0])));
  return [...targetsOf(call.parent, own), ...targetsOfCalls(call.parent, names)];
}

function successorsOf(place: Place): Place[] {
  const { module, address } = place;
  const { call } = module;
  if (call && address.startsWith("var.")) {
    const references = referencesAt({ module: call.parent, address: call.address });
    return targetsOf(
      call.parent,
      references.filter(({ path }) => `var.${path[0]}` === address),
    );
  }
  return [
    ...targetsOf(module, referencesAt(place)),
    ...targetsOfCalls(module, ["count", "for_each", "depends_on"]),
  ];
}

/** The blocks that some blocks depend on, at any distance, with those blocks themselves. */
export function withDependencies(starts: readonly Place[]): (place: Place) => boolean {
  const visitedIn = memoize((_: ModuleInstance) => new Set<string>());
  const pending = [...starts];
  for (let place = pending.pop(); place; place = pending.pop()) {
    if (visitedIn(place.module).has(place.address)) continue;
    visitedIn(place.module).add(place.address);
    for (const next of successorsOf(place)) pending.push(next);
  }
  return ({ module, address }) => visitedIn(module).has(address);
}

/** A data source is read only during the apply if one of these changes: those it names, and those that its calls wait for. */
export function awaitedBy(place: Place): ResourceInstance[] {
  const references = referencesAt(place).filter(
    ({ address, path }) => path[0] === "depends_on" || !address.startsWith("module."),
  );
  return [...targetsOf(place.module, references), ...targetsOfCalls(place.module, ["depends_on"])].flatMap(
    ({ module, address }) =>
      module.layersAt(address)[0]?.kind === "resource" ? module.instancesOf(address) : [],
  );
}
