import { attributeOf } from "../../hcl/path";
import type { Block } from "../types";
import type { Value } from "../values/value";
import { fullAddress } from "./addresses";
import type { ModuleInstance, ProviderConfiguration, ResourceInstance } from "./types";

/** The configuration that `aws` or `aws.west` means in a module: its own, or one that it is passed or inherits. */
function configurationNamed(module: ModuleInstance, name: string): ProviderConfiguration {
  const address = `provider.${name}`;
  const [block] = module.layersAt(address);
  const { call } = module;
  // A block with no arguments but its alias is the old way to declare that one is passed in.
  const isProxy = block?.body.items.every(
    (item) => item.kind === "attribute" && /^(alias|version)$/.test(item.name),
  );
  if (!call || (block && !isProxy)) return { address: fullAddress(module, address), module, block };
  const passed = call.parent
    .layersAt(call.address)
    .flatMap(({ references }) => references)
    .findLast(({ role, path }) => role === "provider" && path[1] === name);
  return configurationNamed(call.parent, passed?.address.replace(/^provider\./, "") ?? name);
}

export function providerOf(module: ModuleInstance, block: Block): ProviderConfiguration {
  const chosen = module
    .layersAt(block.address)
    .flatMap(({ references }) => references)
    .findLast(({ role }) => role === "provider");
  return configurationNamed(
    module,
    chosen?.address.replace(/^provider\./, "") ?? block.type.split("_")[0] ?? "",
  );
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
