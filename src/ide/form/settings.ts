import { addBlock } from "../../edit/operations/add-block";
import { sequence, transaction } from "../../edit/operations/apply";
import { removeAt } from "../../edit/operations/arguments";
import { declareProvider, ensureProvider, setProviderVersion } from "../../edit/operations/providers";
import { type Operation, refuse } from "../../edit/operations/types";
import type { Item, Path } from "../../hcl/ast";
import { isVersion } from "../../schema/versions";
import { listingOf, type ProviderChoice } from "../../terraform/providers/choice";
import { normalizeSource, type Requirement, requirementsOf } from "../../terraform/providers/requirements";
import type { Block, Module } from "../../terraform/types";

function nameOf(item: Item): string {
  return item.kind === "attribute" ? item.name : item.type;
}

/** A module may have many `terraform` blocks: the one that holds any of these settings, or else the first. */
export function settingsBlock(module: Module, ...names: readonly string[]): Block | undefined {
  const blocks = module.blocks.filter((block) => block.kind === "terraform");
  return (
    blocks.findLast((block) => block.body.items.some((item) => names.includes(nameOf(item)))) ??
    blocks.find((block) => !block.override && !block.json)
  );
}

/** Runs an edit on the `terraform` block for a setting, and adds that block if there is none. */
export function onSettings(
  name: string,
  edit: (target: string) => Operation,
  { add = true } = {},
): Operation {
  return (context) => {
    const holder = settingsBlock(context.module, name);
    if (holder) return edit(holder.id)(context);
    if (!add) return transaction(`Remove ${name}`);
    const outcome = sequence(`Set ${name}`, addBlock({ kind: "terraform" }), onSettings(name, edit))(context);
    return outcome.kind === "refusal" ? outcome : { ...outcome, select: undefined };
  };
}

export function constraintPath({ name, declared }: Requirement): Path {
  const entry = ["required_providers", declared?.position ?? 0, name];
  return declared && declared.entry.value.kind !== "object" ? entry : [...entry, "version"];
}

/** No constraint allows any version. */
export function setConstraint(requirement: Requirement, constraint: string): Operation {
  const { name, declared } = requirement;
  if (constraint !== "") return setProviderVersion(name, constraint);
  return declared
    ? removeAt(declared.block.id, constraintPath(requirement))
    : sequence(`Change the version of ${name}`);
}

/** Adds a provider by its source, at the newest version that has a schema, if any has. */
export function requireProvider(typed: string): Operation {
  return (context) => {
    const source = normalizeSource(typed);
    const name = /^(?:[\w.:-]+\/)?[\w-]+\/([a-z][a-z\d-]*)$/.exec(source)?.[1];
    const listing = listingOf(context.schemas.catalog ?? [], source);
    if (name === undefined || !(listing || typed.includes("/")))
      return refuse("Write a provider's source, such as hashicorp/aws.");
    if (requirementsOf(context.module).has(name))
      return refuse(`This module already has a provider ${name}.`);
    const version = listing?.versions[0];
    return (version ? ensureProvider({ source, version }) : declareProvider(name, source, undefined))(
      context,
    );
  };
}

/** Which schema stands for a provider, and why if it is not the one asked for. */
export function schemaInUse({ source, pack, fit, locked, constraint }: ProviderChoice): string {
  if (!pack) return `Not checked: there is no schema for ${source}.`;
  if (!isVersion(pack.version)) return "Using the schema that you loaded.";
  switch (fit) {
    case "borrowed":
      return `Using the schema of ${pack.source} ${pack.version}, so its findings are only warnings.`;
    case "other":
      return `Using the schema of ${pack.version}, the nearest to ${locked ? `the locked ${locked}` : constraint}.`;
    default:
      return `Using the schema of ${pack.version}${locked === pack.version ? ", as the lock file says" : ""}.`;
  }
}
