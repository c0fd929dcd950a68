import { attributeOf } from "../../hcl/path";
import { memoize } from "../cache";
import { blocksOfKind } from "../outline";
import type { Block } from "../types";
import type { Value } from "../values/value";
import { fullAddress } from "./addresses";
import type { ModuleInstance, ProviderConfiguration, ResourceInstance } from "./types";

/** The configuration that `aws` or `aws.west` means in a module: its own, or one that it is passed or inherits. */
export function configurationNamed(module: ModuleInstance, name: string): ProviderConfiguration {
  const address = `provider.${name}`;
  const [block] = module.layersAt(address);
  const { call } = module;
  // A block with no arguments but its alias is the old way to declare that one is passed in.
  const isProxy = block?.body.items.every(
    (item) => item.kind === "attribute" && /^(alias|version)$/.test(item.name),
  );
  if (!call || (block && !isProxy)) return { address: fullAddress(module, address), module, block };
  return providerOfCall(call.parent, call.address, name);
}

/** The configuration of a provider that a call passes to its module, or that the module inherits. */
export function providerOfCall(module: ModuleInstance, call: string, name: string): ProviderConfiguration {
  const passed = module
    .layersAt(call)
    .flatMap(({ references }) => references)
    .findLast(({ role, path }) => role === "provider" && path[1] === name);
  return configurationNamed(module, passed?.address.replace(/^provider\./, "") ?? name);
}

const nameInLayers = memoize((layers: readonly Block[]) =>
  layers
    .flatMap(({ references }) => references)
    .findLast(({ role }) => role === "provider")
    ?.address.replace(/^provider\./, ""),
);

/** `aws` or `aws.west`, for a resource or a data source. */
export function providerNamedBy(module: ModuleInstance, block: Block): string {
  return nameInLayers(module.layersAt(block.address)) ?? block.type.split("_")[0] ?? "";
}

export function providerOf(module: ModuleInstance, block: Block): ProviderConfiguration {
  return configurationNamed(module, providerNamedBy(module, block));
}

const providersIn = blocksOfKind("provider");

/** The configurations that a `module` block passes on or lets its module inherit, by their names in that module. */
export function providersOfCall(module: ModuleInstance, call: Block): Map<string, ProviderConfiguration> {
  const names = new Map<string, string>();
  for (let holder: ModuleInstance | undefined = module; holder; holder = holder.call?.parent)
    for (const { type } of providersIn(holder.context.inputs.project.module(holder.dir)))
      names.set(type, type);
  for (const { role, path, address } of module.layersAt(call.address).flatMap(({ references }) => references))
    if (role === "provider") names.set(String(path[1]), address.replace(/^provider\./, ""));
  return new Map([...names].map(([inner, outer]) => [inner, configurationNamed(module, outer)]));
}

/** Undefined if the configuration doesn't set it. */
export function providerArgument({ module, block }: ProviderConfiguration, name: string): Value | undefined {
  if (!block) return undefined;
  return module.cached<Value | undefined>(block.address, name, {
    compute() {
      const layers = module.layersAt(block.address);
      const attribute = layers.map(({ body }) => attributeOf(body, name)).findLast((found) => found);
      const value = attribute && module.evaluator().evaluate(attribute.value).value;
      return value?.kind === "null" ? undefined : value;
    },
    inCycle: undefined,
  });
}

/** The instance's own `region` or `location`, or else its provider's region. */
export function regionOf({ module, block, values }: ResourceInstance): Value | undefined {
  const own = [values.entries.get("region"), values.entries.get("location")].find(
    (value) => value?.kind === "string" || value?.kind === "unknown",
  );
  return own ?? providerArgument(providerOf(module, block), "region");
}
