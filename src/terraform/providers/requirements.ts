import type { Attribute } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { parseFile } from "../../hcl/parse";
import { attributeOf, blocksOf, valueAt } from "../../hcl/path";
import { BUILT_IN_SOURCE, shortSource } from "../../schema/address";
import { memoize } from "../cache";
import { blocksOfKind, memoizeSelection } from "../outline";
import { effectiveReferences } from "../overrides";
import type { Block, Module } from "../types";

export interface Requirement {
  /** The provider's local name in this module. */
  readonly name: string;
  /** Without a public registry's host: `hashicorp/aws`. */
  readonly source: string;
  /** `""` when there is none. */
  readonly constraint: string;
  /** The `terraform` block with its entry, and the position of `required_providers` in that. */
  readonly declared:
    | { readonly block: Block; readonly position: number; readonly entry: Attribute }
    | undefined;
}

export function normalizeSource(source: string): string {
  const short = shortSource(source);
  // OpenTofu's own namespace holds builds of the same providers.
  return short.includes("/") ? short.replace(/^opentofu\//, "hashicorp/") : `hashicorp/${short}`;
}

export function impliedRequirement(name: string): Requirement {
  return {
    name,
    source: name === "terraform" ? BUILT_IN_SOURCE : normalizeSource(name),
    constraint: "",
    declared: undefined,
  };
}

/** The local name of the provider that a block belongs to, if it belongs to one. */
export function providerNameOf(module: Module, block: Block): string | undefined {
  if (block.kind === "provider") return block.type;
  if (block.kind !== "resource" && block.kind !== "data" && block.kind !== "ephemeral") return undefined;
  if (!module.overrides.has(block.address)) return ownProviderName(block);
  const base = module.byAddress.get(block.address) ?? block;
  return ownProviderName(
    effectiveReferences(module, base).find(({ reference }) => reference.role === "provider")?.block ?? block,
  );
}

const ownProviderName = memoize((block: Block): string => {
  const chosen = block.references.find((reference) => reference.role === "provider");
  return chosen?.address.split(".")[1] ?? block.type.split("_")[0] ?? "";
});

/** Every `provider` block, and of a provider's other blocks the first of each type. */
export const oneOfEachType = memoizeSelection((module) => {
  const seen = new Set<string>();
  return module.blocks.filter((block) => {
    const name = providerNameOf(module, block);
    const key = `${name} ${block.kind} ${block.type}`;
    return block.kind === "provider" || (name !== undefined && !seen.has(key) && seen.add(key));
  });
});

const settingsIn = blocksOfKind("terraform");

/** The providers that a module declares or uses, by local name. */
export const requirementsOf = memoize((module: Module): ReadonlyMap<string, Requirement> => {
  const requirements = new Map<string, Requirement>();
  for (const requirement of settingsIn(module).flatMap(declaredIn))
    requirements.set(requirement.name, requirement);
  for (const block of oneOfEachType(module)) {
    const name = providerNameOf(module, block);
    if (name === undefined) continue;
    const requirement = requirements.get(name) ?? impliedRequirement(name);
    const legacy =
      block.kind === "provider" ? stringValue(attributeOf(block.body, "version")?.value) : undefined;
    requirements.set(
      name,
      legacy
        ? { ...requirement, constraint: joinConstraints([requirement.constraint, legacy]) }
        : requirement,
    );
  }
  return requirements;
});

export function joinConstraints(constraints: readonly string[]): string {
  return [...new Set(constraints)].filter((constraint) => constraint !== "").join(", ");
}

function declaredIn(block: Block): Requirement[] {
  return blocksOf(block.body, "required_providers").flatMap(({ body }, position) =>
    body.items.flatMap((entry) => {
      if (entry.kind !== "attribute") return [];
      const { name } = entry;
      const source = stringValue(valueAt(body, [name, "source"]));
      const constraint = stringValue(entry.value) ?? stringValue(valueAt(body, [name, "version"])) ?? "";
      return [
        {
          name,
          source: source ? normalizeSource(source) : impliedRequirement(name).source,
          constraint,
          declared: { block, position, entry },
        },
      ];
    }),
  );
}

let lastLock: { text: string; versions: ReadonlyMap<string, string> } | undefined;

/** The version of each provider in a `.terraform.lock.hcl`, by source. */
export function lockedVersions(text: string): ReadonlyMap<string, string> {
  if (lastLock?.text === text) return lastLock.versions;
  const versions = new Map<string, string>();
  for (const { item } of parseFile(text).segments) {
    if (item?.kind !== "block" || item.type !== "provider" || !item.labels[0]) continue;
    const version = stringValue(attributeOf(item.body, "version")?.value);
    if (version) versions.set(normalizeSource(item.labels[0].value), version);
  }
  lastLock = { text, versions };
  return versions;
}

/** The address of the provider configuration that a resource or data source uses. */
export function configurationOf(module: Module, block: Block): string | undefined {
  if (block.kind === "provider") return undefined;
  const name = providerNameOf(module, block);
  return name && (block.references.find(({ role }) => role === "provider")?.address ?? `provider.${name}`);
}
