/** The value of a reference to a resource or to a module call: one object, or one for each instance. */
import type { Selection } from "../eval/scope";
import type { Block } from "../types";
import { SharedBudget } from "../values/budget";
import { computedBy } from "../values/fingerprint";
import { derivedFrom, withMarks } from "../values/marks";
import { type Input, NULL, objectOfAnySize, tupleOfAnySize, UNKNOWN, type Value } from "../values/value";
import { configAddress } from "./addresses";
import { sameValue } from "./equality";
import { iterationsOf, sizeOfExpansion } from "./expansion";
import { AttributeReader } from "./resources";
import { assumedFor, missingFor, originOf, readFrom } from "./tracing";
import type { Expansion, Iteration, ModuleInstance } from "./types";

/** In evaluation steps. Calls within calls multiply, and must run out of budget before they run out of memory. */
const COST_OF_MODULE = 40;
const COST_OF_RESOURCE = 2;

const NO_ATTRIBUTES = objectOfAnySize(new Map());

type InstanceReader = (iteration: Iteration, position: number, attribute: string | undefined) => Value;

export function referenceValue(
  module: ModuleInstance,
  address: string,
  selection: Selection | undefined,
): Value {
  const expansion = module.expansionOf(address);
  const isRepeated =
    expansion.kind === "unknown"
      ? expansion.argument !== "enabled"
      : expansion.kind === "count" || expansion.kind === "for_each";
  // In `module.a.b`, `b` is an instance's key if the call has `for_each`.
  const attribute = selection?.indexed === isRepeated ? selection.attribute : undefined;
  return module.cached(address, `.${attribute ?? "*"}`, {
    compute: () => computeReference(module, address, attribute),
    inCycle: UNKNOWN,
    equals: sameValue,
  });
}

function computeReference(module: ModuleInstance, address: string, attribute: string | undefined): Value {
  const [block] = module.layersAt(address);
  const expansion = module.expansionOf(address);
  const cost = (block?.kind === "module" ? COST_OF_MODULE : COST_OF_RESOURCE) * sizeOfExpansion(expansion);
  if (!block || (sizeOfExpansion(expansion) > 1 && !SharedBudget.take(cost))) return UNKNOWN;
  const read =
    attribute === ""
      ? () => NO_ATTRIBUTES
      : block.kind === "module"
        ? outputReader(module, block)
        : attributeReader(module, block);
  const iterations = iterationsOf(expansion);
  const objects = iterations.map((iteration, position) => read(iteration, position, attribute));
  return withMarks(collected(expansion, iterations, objects), expansion.marks);
}

function collected(expansion: Expansion, iterations: readonly Iteration[], objects: readonly Value[]): Value {
  switch (expansion.kind) {
    case "single":
    case "disabled":
      return objects[0] ?? NULL;
    case "count":
      return tupleOfAnySize(objects);
    case "for_each":
      return objectOfAnySize(
        new Map(iterations.map(({ key }, position) => [String(key), objects[position] ?? UNKNOWN])),
      );
    case "unknown":
      return computedBy(derivedFrom(UNKNOWN, objects), expansion.argument, [
        expansion.value ?? NULL,
        ...objects,
      ]);
  }
}

function attributeReader(module: ModuleInstance, block: Block): InstanceReader {
  const reader = new AttributeReader(module, block);
  return (iteration, position, attribute) => reader.instance(iteration, position, attribute);
}

function outputReader(module: ModuleInstance, block: Block): InstanceReader {
  return (iteration, _, attribute) => {
    const child = module.moduleAt(block.address, iteration);
    if (!child) return unreadOutputs(module, block, iteration, attribute);
    const declared = module.context.outputsIn(child.dir);
    const isDeclared = attribute !== undefined && child.layersAt(`output.${attribute}`).length > 0;
    const names = isDeclared ? [attribute] : declared && (attribute === undefined ? declared : []);
    return names
      ? objectOfAnySize(new Map(names.map((name) => [name, child.valueOf(`output.${name}`).value])))
      : UNKNOWN;
  };
}

/** The outputs of a module that is not installed are unknown, unless the user assumes them. */
function unreadOutputs(
  module: ModuleInstance,
  block: Block,
  iteration: Iteration,
  output: string | undefined,
): Value {
  const { address } = block;
  const origin = originOf("module", module, address, iteration)(output);
  const input: Input = {
    kind: "module",
    name: configAddress(module, output === undefined ? address : `${address}.${output}`),
  };
  const assumption = module.context.assumption(input);
  const own = assumption ? assumedFor(assumption, input) : missingFor(UNKNOWN, input);
  const request = {
    module,
    block,
    schema: undefined,
    address: origin.address,
    attribute: output,
    value: own,
    configured: false,
  };
  const value = readFrom(module.context.attributes()?.read(request) ?? own, origin);
  return output === undefined ? value : objectOfAnySize(new Map([[output, value]]));
}
