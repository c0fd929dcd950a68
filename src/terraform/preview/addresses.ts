import { quote } from "../../hcl/print";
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

/** The `module` blocks that lead to an instance from the root, outermost first. */
export function callPathOf({ call }: ModuleInstance): string[] {
  return call ? [...callPathOf(call.parent), call.address] : [];
}

/** An address without any instance key, which names a block in every instance of its module. */
export function configAddress(module: ModuleInstance, address: string): string {
  return [...callPathOf(module), address].join(".");
}
