import { keyOf, stringValue } from "../../hcl/literal";
import { NO_BOUND_NAMES } from "../../hcl/walk";
import { TERRAFORM_BODY } from "../../terraform/language/fixed-bodies";
import { impliedRequirement, joinConstraints } from "../../terraform/providers/requirements";
import type { Block } from "../../terraform/types";
import { backendStatements } from "./backend";
import { type Argument, type BodyEntry, entriesOf, nestedOf, overridden, without } from "./entries";
import { bodyOverrides } from "./json-body";
import { asSetting, bareValue, constantValue } from "./special-values";
import type { Stack } from "./stack";
import { contains, object, type Property, record, type Statement, string, UNDEFINED } from "./syntax";
import { overrideStatement, under } from "./typed-body";

const UNPINNED = "// `undefined` drops the exact version that the bindings would ask for.";

function asSettings(entries: readonly BodyEntry[]): BodyEntry[] {
  return entries.map((entry) => {
    if (entry.kind === "block") return { ...entry, entries: asSettings(entry.entries) };
    // OpenTofu's encryption settings name a method by its address.
    if (entry.name === "method") return { ...entry, syntax: "address" };
    return entry.syntax ? entry : asSetting(entry);
  });
}

function settingsOf(blocks: readonly Block[], stack: Stack): BodyEntry[] {
  const read = (block: Block): BodyEntry[] =>
    entriesOf(block.body, TERRAFORM_BODY, { stack, source: block.segment, scope: NO_BOUND_NAMES });
  const own = blocks.filter((block) => !block.override).flatMap(read);
  return asSettings(
    blocks
      .filter((block) => block.override)
      .map(read)
      .reduce(overridden, own),
  );
}

function requirementMembers({ value, context }: Argument): Property[] {
  if (value.kind !== "object") return [{ key: "version", value: constantValue(value, context) }];
  return value.items.map((item) => {
    const key = keyOf(item) ?? "";
    return { key, value: (key === "configuration_aliases" ? bareValue : constantValue)(item.value, context) };
  });
}

/** A provider's construct pins the version of its bindings, which `undefined` takes away again. */
function requiredProviders(settings: readonly BodyEntry[], pinned: ReadonlySet<string>): Property[] {
  const written = nestedOf(settings, "required_providers")
    .flatMap((block) => block.entries)
    .filter((entry) => entry.kind === "argument");
  const declared = written.map((entry) => {
    const members = requirementMembers(entry);
    const unpinned = pinned.has(entry.name) && !members.some(({ key }) => key === "version");
    return {
      above: entry.annotations.above,
      key: entry.name,
      value: object(unpinned ? [...members, { key: "version", value: UNDEFINED }] : members),
    };
  });
  const implied = [...pinned].filter((name) => !written.some((entry) => entry.name === name));
  return [
    ...declared,
    ...implied.map((key) => ({
      key,
      value: record({ source: string(impliedRequirement(key).source), version: UNDEFINED }),
    })),
  ];
}

/** All the `terraform` blocks together. `pinned` names the providers that have a construct. */
export function settingsStatements(
  blocks: readonly Block[],
  stack: Stack,
  pinned: ReadonlySet<string>,
): Statement[] {
  const settings = settingsOf(blocks, stack);
  const versions = settings.flatMap((entry) =>
    entry.kind === "argument" && entry.name === "required_version" ? (stringValue(entry.value) ?? []) : [],
  );
  const providers = requiredProviders(settings, pinned);
  const value = object(providers);
  const overrides = [
    ...(versions.length > 0
      ? [{ path: ["required_version"], value: string(joinConstraints(versions)) }]
      : []),
    ...(providers.length > 0
      ? [
          {
            path: ["required_providers"],
            value,
            above: contains(value, (code) => code === UNDEFINED) ? [UNPINNED] : [],
          },
        ]
      : []),
    ...bodyOverrides(without(settings, "required_version", "required_providers", "backend", "cloud")),
  ];
  return [
    ...under(["terraform"], overrides).map((override) => overrideStatement(override)),
    ...backendStatements(settings, stack),
  ];
}
