import type { SchemaStore } from "../../schema/store";
import type { PackIndex } from "../../schema/types";
import type { Repetition } from "../../terraform/eval/repetition";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import type { BodySchema } from "../../terraform/language/types";
import { effectiveAttribute } from "../../terraform/overrides";
import { chooseProvider, type ProviderChoice } from "../../terraform/providers/choice";
import { schemaOf } from "../../terraform/providers/lookup";
import type { Block, Module, Project } from "../../terraform/types";
import { type Versions, versionsOf } from "./type-versions";

export interface CheckContext {
  readonly project: Project;
  readonly module: Module;
  readonly schemas: SchemaStore;
  /** The module is checked as part of its caller, so its variables' defaults may not apply. */
  readonly called?: boolean | undefined;
}

/** What a block's text is checked against. */
export interface Setting {
  readonly dialect: Module["dialect"];
  readonly schema: BodySchema;
  readonly repetition: Repetition | undefined;
  readonly provider: ProviderChoice | undefined;
  readonly versions: Versions | undefined;
  /** The provider's types, when it is at hand and this block's is not among them. */
  readonly lackingFrom: PackIndex | undefined;
  /** The module that it calls. */
  readonly child: Module | undefined;
  /** It overrides a block, or is overridden. */
  readonly layered: boolean;
}

const REPETITIONS: readonly Repetition[] = ["count", "for_each"];

function workOut({ project, module, schemas }: CheckContext, block: Block): Setting {
  const lookup = schemaOf(project, module, block, schemas);
  const versions = versionsOf(lookup, schemas);
  const called = block.kind === "module" ? project.called(block) : undefined;
  return {
    dialect: module.dialect,
    schema: bodySchemaOf(project, block, versions?.chosen),
    repetition: REPETITIONS.find((name) => effectiveAttribute(module, block, name)),
    provider: "provider" in lookup ? lookup.provider : undefined,
    versions,
    lackingFrom: lookup.status === "unknown-type" ? lookup.index : undefined,
    child: called?.found ? called.module : undefined,
    layered: module.overrides.has(block.address),
  };
}

/** A block of these kinds without a provider is still waiting for its schema. */
const PROVIDED = new Set<Block["kind"]>(["resource", "data", "ephemeral", "provider"]);

const kept = new WeakMap<Block, { readonly schemas: SchemaStore; readonly setting: Setting }>();

/** Every recheck asks for every block's setting, so the usual ones are kept from one to the next. */
export function settingsIn(context: CheckContext): (block: Block) => Setting {
  const { project, module, schemas } = context;
  const choices = new Map<ProviderChoice, boolean>();
  const isChosen = (provider: ProviderChoice): boolean => {
    const chosen =
      choices.get(provider) ??
      chooseProvider(project, module, provider.name, schemas.catalog ?? []) === provider;
    choices.set(provider, chosen);
    return chosen;
  };
  const holds = ({ dialect, provider }: Setting, block: Block): boolean =>
    dialect === module.dialect && (provider ? isChosen(provider) : !PROVIDED.has(block.kind));
  return (block) => {
    if (block.kind === "module" || module.overrides.has(block.address)) return workOut(context, block);
    const known = kept.get(block);
    if (known?.schemas === schemas && holds(known.setting, block)) return known.setting;
    const setting = workOut(context, block);
    kept.set(block, { schemas, setting });
    return setting;
  };
}
