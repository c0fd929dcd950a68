import type { SchemaStore } from "../../schema/store";
import type { PackIndex } from "../../schema/types";
import type { Repetition } from "../../terraform/eval/repetition";
import { ACTION_BODY, isAction } from "../../terraform/language/actions";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import type { BodySchema } from "../../terraform/language/types";
import { effectiveAttribute } from "../../terraform/overrides";
import { chooseProvider, type ProviderChoice } from "../../terraform/providers/choice";
import { schemaOf } from "../../terraform/providers/lookup";
import type { Block, Module, Project } from "../../terraform/types";
import { type TypeVersions, typeVersionsOf } from "./type-versions";

export interface CheckContext {
  readonly project: Project;
  readonly module: Module;
  readonly schemas: SchemaStore;
  /** The module is checked as part of its caller, so its variables' defaults may not apply. */
  readonly called?: boolean | undefined;
  /** The module in which Terraform is run, which decides the versions of the providers. */
  readonly root?: Module | undefined;
}

/** What a block's text is checked against: its schema, its provider, the module that it calls. */
export interface BlockInfo {
  readonly dialect: Module["dialect"];
  readonly schema: BodySchema;
  readonly repetition: Repetition | undefined;
  readonly provider: ProviderChoice | undefined;
  readonly versions: TypeVersions | undefined;
  /** The provider's list of types, when this block's type is not in it. */
  readonly indexLackingType: PackIndex | undefined;
  /** The module that it calls. */
  readonly calledModule: Module | undefined;
  /** It overrides a block, or is overridden. */
  readonly isMerged: boolean;
}

const REPETITIONS: readonly Repetition[] = ["count", "for_each"];

function computeInfo({ project, module, schemas, root }: CheckContext, block: Block): BlockInfo {
  const lookup = schemaOf(project, module, block, schemas, root);
  const versions = typeVersionsOf(lookup, schemas);
  const called = block.kind === "module" ? project.called(block) : undefined;
  return {
    dialect: module.dialect,
    schema: isAction(block) ? ACTION_BODY : bodySchemaOf(project, block, versions?.chosen),
    repetition: REPETITIONS.find((name) => effectiveAttribute(module, block, name)),
    provider: "provider" in lookup ? lookup.provider : undefined,
    versions,
    indexLackingType: lookup.status === "unknown-type" ? lookup.index : undefined,
    calledModule: called?.found ? called.module : undefined,
    isMerged: module.overrides.has(block.address),
  };
}

/** A block of these kinds without a provider is still waiting for its schema. */
const PROVIDED = new Set<Block["kind"]>(["resource", "data", "ephemeral", "provider"]);

const cache = new WeakMap<Block, { readonly schemas: SchemaStore; readonly info: BlockInfo }>();

/** Every recheck needs this for every block, so it is cached from one recheck to the next. */
export function blockInfosIn(context: CheckContext): (block: Block) => BlockInfo {
  const { project, module, schemas, root } = context;
  const choices = new Map<ProviderChoice, boolean>();
  const isChosen = (provider: ProviderChoice): boolean => {
    const chosen =
      choices.get(provider) ??
      chooseProvider(project, module, provider.name, schemas.catalog ?? [], root) === provider;
    choices.set(provider, chosen);
    return chosen;
  };
  const isCurrent = ({ dialect, provider }: BlockInfo, block: Block): boolean =>
    dialect === module.dialect && (provider ? isChosen(provider) : !PROVIDED.has(block.kind));
  return (block) => {
    if (block.kind === "module" || module.overrides.has(block.address)) return computeInfo(context, block);
    const cached = cache.get(block);
    if (cached?.schemas === schemas && isCurrent(cached.info, block)) return cached.info;
    const info = computeInfo(context, block);
    cache.set(block, { schemas, info });
    return info;
  };
}
