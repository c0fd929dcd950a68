/** How the open module can refer to a resource inside a call: through one of the call's outputs. */
import { quote } from "../../hcl/print";
import { keyText } from "../../terraform/preview/addresses";
import type { ModuleInstance, ResourceInstance } from "../../terraform/preview/types";
import { deepMarks } from "../../terraform/values/marks";
import { isMapping, type Value } from "../../terraform/values/value";

const MAX_DEPTH = 4;

/** Google's arguments take a resource's link as well as its id. */
const ALTERNATIVES: Readonly<Record<string, string>> = { id: "self_link" };

/** The attribute itself, and not something that was computed from it. */
function isAttribute(value: Value, target: ResourceInstance, attribute: string): boolean {
  const name = `${target.address}.${attribute}`;
  if (value.source?.kind === "attribute") return value.source.origin.name === name;
  const own = target.values.entries.get(attribute);
  const isRead = value.marks?.origins.some((origin) => origin.name === name) === true;
  return isRead && value.kind === "string" && own?.kind === "string" && own.value === value.value;
}

/** A set has no index, so nothing in one can be named. */
function partsOf(value: Value): (readonly [string, Value])[] {
  if (value.kind === "list" || value.kind === "tuple") return value.items.map((item, i) => [`[${i}]`, item]);
  if (!isMapping(value)) return [];
  const isMember = (key: string, part: Value): boolean =>
    part.marks?.origins.some(({ attribute }) => attribute === key) === true;
  return [...value.entries].map(([key, part]) => [isMember(key, part) ? `.${key}` : `[${quote(key)}]`, part]);
}

/** The shortest way to the attribute from among some values, each of which comes with its own code. */
function find(
  start: readonly (readonly [string, Value])[],
  target: ResourceInstance,
  attribute: string,
): string | undefined {
  let level = start;
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    level = level.filter(([, value]) => deepMarks(value) && !value.marks?.sensitive);
    const found = level.find(([, value]) => isAttribute(value, target, attribute));
    if (found) return found[0];
    level = level.flatMap(([code, value]) =>
      partsOf(value).map(([step, part]) => [code + step, part] as const),
    );
  }
  return undefined;
}

/** The instance of the open module's own call that a module instance is in. */
export function outermostCall(open: ModuleInstance, module: ModuleInstance): ModuleInstance {
  return !module.call || module.call.parent === open ? module : outermostCall(open, module.call.parent);
}

/** `module.vpc.private_subnets[0]`, or undefined if no output gives that attribute. */
export function outputFor(
  open: ModuleInstance,
  target: ResourceInstance,
  attribute: string,
): string | undefined {
  const module = outermostCall(open, target.module);
  const { call } = module;
  if (!call || target.placeholder || target.module.placeholder) return undefined;
  const outputs = (module.context.outputsIn(module.dir) ?? []).map(
    (name) => [`${call.address}${keyText(call)}.${name}`, module.valueOf(`output.${name}`).value] as const,
  );
  const alternative = target.block.type.startsWith("google_") ? ALTERNATIVES[attribute] : undefined;
  return find(outputs, target, attribute) ?? (alternative && find(outputs, target, alternative));
}
