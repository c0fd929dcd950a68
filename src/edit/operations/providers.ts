import { literal, printBlock } from "../../hcl/print";
import { BUILT_IN_SOURCE, providerName } from "../../schema/address";
import { storedIndex, storedType } from "../../schema/store";
import type { PackId } from "../../schema/types";
import { callersOf } from "../../terraform/module-tree";
import { chooseProvider, listingOf } from "../../terraform/providers/choice";
import { providerNameOf, requirementsOf } from "../../terraform/providers/requirements";
import { appendText, fileFor } from "./append";
import { finishWith, sequence, transaction } from "./apply";
import { setArgument } from "./arguments";
import { requiredBlocks } from "./nested-blocks";
import { whyLocked } from "./rewrite";
import type { EditContext, Operation } from "./types";

const nothing: Operation = () => transaction("");

/** Allows later minor versions, as Terraform's own documentation advises. */
export function constraintFor(version: string): string | undefined {
  const minor = /^\d+\.\d+/.exec(version)?.[0];
  return minor === undefined || minor === "0.0" ? undefined : `~> ${minor}`;
}

/** The name by which the open module knows a provider, or would. */
export function localNameOf({ module, schemas }: EditContext, source: string): string {
  const usual = listingOf(schemas.catalog ?? [], source)?.name ?? providerName({ source });
  const requirements = requirementsOf(module);
  if (requirements.get(usual)?.source === source) return usual;
  return [...requirements.values()].find((requirement) => requirement.source === source)?.name ?? usual;
}

/** Sets a provider's version constraint, adding its `required_providers` entry if it has none. */
export function setProviderVersion(name: string, constraint: string): Operation {
  return (context) => {
    const requirement = requirementsOf(context.module).get(name);
    const declared = requirement?.declared;
    if (!declared)
      return declareProvider(name, requirement?.source ?? `hashicorp/${name}`, constraint)(context);
    const entry = ["required_providers", declared.position, name];
    const path = declared.entry.value.kind === "object" ? [...entry, "version"] : entry;
    return sequence(
      `Change the version of ${name}`,
      setArgument(declared.block.id, path, literal(constraint)),
    )(context);
  };
}

export function declareProvider(name: string, source: string, constraint: string | undefined): Operation {
  const entry = literal(constraint ? { source, version: constraint } : { source });
  return (context) => {
    const settings = context.module.blocks.filter((block) => block.kind === "terraform" && !block.override);
    // Terraform allows one `required_providers` block in a module.
    const holder =
      settings.find(({ body }) =>
        body.items.some((item) => item.kind === "block" && item.type === "required_providers"),
      ) ?? settings.find((block) => !whyLocked(block));
    const add = holder
      ? setArgument(holder.id, ["required_providers", 0, name], entry)
      : appendText(
          fileFor(context, "terraform"),
          printBlock("terraform", [], [printBlock("required_providers", [], [`${name} = ${entry.source}`])]),
        );
    return sequence(`Require ${name}`, add)(context);
  };
}

export function printProvider(
  { schemas }: EditContext,
  name: string,
  pack: PackId | undefined,
  alias?: string,
): string {
  const index = pack && storedIndex(schemas, pack);
  const settings = pack && index && storedType(schemas, pack, "provider", [...index.types.provider][0] ?? "");
  const blocks = requiredBlocks(settings?.block);
  // Validation passes without `features`, and then every plan fails.
  if (pack?.source === "hashicorp/azurerm" && blocks.length === 0) blocks.push("features {}");
  return printBlock(
    "provider",
    [name],
    [...(alias === undefined ? [] : [`alias = ${literal(alias).source}`]), ...blocks],
  );
}

/**
 * Makes a provider usable at the version of a pack. A module that already uses it at that version
 * is left as it is, however it declares it.
 */
export function ensureProvider(pack: PackId, { configure = true } = {}): Operation {
  return (context) => {
    const { project, module, schemas } = context;
    if (pack.source === BUILT_IN_SOURCE) return nothing(context);
    const name = localNameOf(context, pack.source);
    const requirement = requirementsOf(module).get(name);
    // The name is taken by a fork or a mirror, whose entry is not ours to replace.
    if (requirement?.declared && requirement.source !== pack.source) return nothing(context);
    const choice = schemas.catalog && chooseProvider(project, module, name, schemas.catalog);
    const constraint = constraintFor(pack.version);
    const steps: Operation[] = [];
    if (requirement?.source !== pack.source)
      steps.push(
        declareProvider(
          name,
          pack.source,
          choice?.locked && choice.fit === "other" ? constraintFor(choice.locked) : constraint,
        ),
      );
    else if (constraint && choice?.pack && choice.pack.version !== pack.version) {
      const upgrade = choice.locked ? " Run terraform init -upgrade to bring the lock file along." : "";
      steps.push(
        setProviderVersion(name, constraint),
        finishWith({ notice: `This module now requires ${name} ${constraint}.${upgrade}` }),
      );
    }
    const inUse = module.blocks.some((block) => providerNameOf(module, block) === name);
    // A called module gets its provider configurations from its caller.
    if (configure && !inUse && (module.dir === "" || callersOf(project, module).length === 0)) {
      steps.push((next) => appendText(fileFor(next, "provider"), printProvider(next, name, pack))(next));
    }
    return sequence(`Require ${name}`, ...steps)(context);
  };
}
