import { quote } from "../../hcl/print";
import { memoize } from "../cache";
import type { AddressStep } from "../values/value";
import type { Iteration, ModuleInstance } from "./types";

export const ONLY_INSTANCE: Iteration = { key: undefined };
export const PLACEHOLDER: Iteration = { key: undefined, placeholder: true };

/** `[0]`, `["a"]`, or nothing for a block that doesn't repeat. */
export function keyText({ key, placeholder }: Iteration): string {
  if (key === undefined) return placeholder ? "[*]" : "";
  return `[${typeof key === "number" ? key : quote(key)}]`;
}

export function fullAddress(module: ModuleInstance, address: string): string {
  return module.address === "" ? address : `${module.address}.${address}`;
}

/** The calls that lead to an instance from the root, outermost first. */
export const stepsTo = memoize(({ call }: ModuleInstance): readonly AddressStep[] =>
  call ? [...stepsTo(call.parent), { address: call.address, key: call.key }] : [],
);

export function rootOf(module: ModuleInstance): ModuleInstance {
  return module.call ? rootOf(module.call.parent) : module;
}

/** An address without any instance key, which names a block in every instance of its module. */
export function configAddress(module: ModuleInstance, address: string): string {
  return [...stepsTo(module).map((step) => step.address), address].join(".");
}
