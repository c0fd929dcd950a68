/** A preview in the shape of a plan as `terraform show -json` prints it. */
import type { Path } from "../../hcl/ast";
import { pathText } from "../../hcl/path";
import type { BlockSchema } from "../../schema/types";
import { assumedForExistence, type Contents } from "../../terraform/preview/contents";
import { providerOf, regionOf } from "../../terraform/preview/providers";
import type { ResourceInstance } from "../../terraform/preview/types";
import { deepMarks, hasAssumed, hasSensitive } from "../../terraform/values/marks";
import {
  compareText,
  hashOf,
  hasMarkedParts,
  isSequence,
  mapParts,
  NULL,
  objectOfAnySize,
  tupleOfAnySize,
  UNKNOWN,
  type Value,
} from "../../terraform/values/value";
import { entriesOf, isSensitive, type Json, jsonOf, maskOf } from "../value-json";

const isAssumed = ({ marks }: Value): boolean => (marks?.assumed.length ?? 0) > 0;
const isUnknown = (value: Value): boolean => value.kind === "unknown" || isAssumed(value);

/** Terraform orders a set of blocks by all their members, the unset ones included. */
function sortKeyOf(body: Value, schema: BlockSchema): string {
  const members = new Map<string, Value>();
  for (const [name, { computed }] of schema.attributes) members.set(name, computed ? UNKNOWN : NULL);
  for (const [name, { nesting }] of schema.blocks)
    members.set(name, nesting === "single" ? NULL : tupleOfAnySize([]));
  for (const [name, member] of entriesOf(body)) members.set(name, member);
  return hashOf(objectOfAnySize(members));
}

/** Inside an attribute of any type, such as a manifest, the provider fills nothing in, so a null stays. */
function withNulls(value: Value): Value {
  const parts = mapParts(value, withNulls);
  return parts.kind === "object" ? { ...parts, kind: "map", element: "dynamic" } : parts;
}

function inPlanOrder(body: Value, schema: BlockSchema): Value {
  return mapParts(body, (member, name) => {
    if (schema.attributes.get(String(name))?.type === "dynamic") return withNulls(member);
    const nested = schema.blocks.get(String(name)) ?? schema.attributes.get(String(name))?.nested;
    if (!nested || member.kind !== "tuple") return member;
    const blocks = member.items.map((item) => inPlanOrder(item, nested.block));
    if (nested.nesting !== "set" || blocks.length < 2) return { ...member, items: blocks };
    const keyed = blocks.map((item) => [sortKeyOf(item, nested.block), item] as const);
    return { ...member, items: keyed.sort(([a], [b]) => compareText(a, b)).map(([, item]) => item) };
  });
}

function referencesIn(values: Value, self: string): Json[] {
  const found = new Map<string, Json>();
  const visit = (value: Value, path: Path): void => {
    for (const { kind, address: to } of value.marks?.origins ?? []) {
      if (kind === "resource" && to !== self)
        found.set(`${pathText(path)} ${to}`, { path: pathText(path), to });
    }
    if (!hasMarkedParts(value)) return;
    // The keys of a sensitive map are secret too.
    const parts = isSequence(value) ? [...value.items.entries()] : entriesOf(value);
    if (isSensitive(value)) visit({ ...NULL, marks: deepMarks(value) }, path);
    else for (const [step, part] of parts) visit(part, [...path, step]);
  };
  visit(values, []);
  return [...found.values()];
}

function changeOf({ block, schema }: ResourceInstance, values: Value): Json {
  const computed = [...(schema?.block.attributes ?? [])].filter(([, attribute]) => attribute.computed);
  const configured = new Set(entriesOf(values).map(([name]) => name));
  const leftToProvider = computed.flatMap(([name]) => (configured.has(name) ? [] : [[name, true] as const]));
  const assumed = entriesOf(values).filter(([, value]) => hasAssumed(value));
  return {
    actions: [block.kind === "data" ? "read" : "create"],
    after: jsonOf(values, (value) => isSensitive(value) || isAssumed(value)),
    after_unknown: Object.assign(Object.fromEntries(leftToProvider), maskOf(values, isUnknown)),
    after_sensitive: hasSensitive(values) ? maskOf(values, isSensitive) : {},
    after_assumed: assumed.length > 0 ? jsonOf(objectOfAnySize(new Map(assumed)), isSensitive) : undefined,
  };
}

function resourceChange(instance: ResourceInstance): Json {
  const { address, module, block, key, schema } = instance;
  const values = schema ? inPlanOrder(instance.values, schema.block) : instance.values;
  const region = regionOf(instance);
  const assumed = assumedForExistence(instance).map(({ name }) => name);
  return {
    address,
    module_address: module.address || undefined,
    mode: block.kind === "data" ? "data" : "managed",
    type: block.type,
    name: block.name,
    index: key,
    provider: providerOf(module, block).address,
    region: region && jsonOf(region, (value) => isSensitive(value) || isAssumed(value)),
    assumes: assumed.length > 0 ? [...new Set(assumed)] : undefined,
    change: changeOf(instance, values),
    references: referencesIn(values, address),
  };
}

export function previewJson({ instances, unexpanded }: Contents): Json {
  return {
    format_version: "1.0",
    resource_changes: instances.map(resourceChange),
    unexpanded: unexpanded.map(({ address, reason }) => ({ address, reason })),
  };
}
