import { packKey, type SchemaRequest, type SchemaStore, storedIndex, storedType } from "../../schema/store";
import type { PackId, TypeSchema } from "../../schema/types";
import { baseName } from "../../terraform/paths";
import { chooseProvider } from "../../terraform/providers/choice";
import { missingSchemas, schemaOf } from "../../terraform/providers/lookup";
import { requirementsOf } from "../../terraform/providers/requirements";
import type { Block, Module, Project } from "../../terraform/types";
import { cdktnBinding, snakeCase } from "./names";
import type { Stack } from "./stack";
import type { Imported } from "./syntax";

export interface ModuleWithSchemas {
  readonly project: Project;
  readonly module: Module;
  readonly schemas: SchemaStore;
}

/** Bindings know a provider only under its own name, and only its own schema gives their classes. */
function boundPack({ project, module, schemas }: ModuleWithSchemas, name: string): PackId | undefined {
  const choice = schemas.catalog && chooseProvider(project, module, name, schemas.catalog);
  return choice && choice.fit !== "borrowed" && baseName(choice.source) === name ? choice.pack : undefined;
}

function providerRequests(known: ModuleWithSchemas): SchemaRequest[] {
  return [...requirementsOf(known.module).keys()].flatMap((name): SchemaRequest[] => {
    const pack = boundPack(known, name);
    const index = pack && storedIndex(known.schemas, pack);
    if (!pack || !index) return pack ? [{ want: "index", pack }] : [];
    return [...index.types.provider]
      .filter((type) => !storedType(known.schemas, pack, "provider", type))
      .map((type) => ({ want: "type", pack, kind: "provider", name: type }));
  });
}

/** A stack needs the schemas of its own module alone, but also those of providers without a block. */
export function stackRequests(known: ModuleWithSchemas): SchemaRequest[] {
  return [...missingSchemas(known.project, known.module, known.schemas), ...providerRequests(known)];
}

/** The schema of a provider's settings, if the export can use that provider's bindings. */
export function boundProvider(stack: Stack, name: string): TypeSchema | undefined {
  const pack = boundPack(stack, name);
  const [type] = (pack && storedIndex(stack.schemas, pack)?.types.provider) ?? [];
  const schema = pack && type !== undefined ? storedType(stack.schemas, pack, "provider", type) : undefined;
  return schema?.binding && schema;
}

export interface BlockType {
  readonly schema: TypeSchema | undefined;
  /** Its generated class. */
  readonly bound: Imported | undefined;
}

export function blockType(block: Block, stack: Stack): BlockType {
  const lookup = schemaOf(stack.project, stack.module, block, stack.schemas);
  if (lookup.status !== "ready") return { schema: undefined, bound: undefined };
  const provider = boundProvider(stack, lookup.provider.name);
  const usable = provider && packKey(provider.pack) === packKey(lookup.type.pack);
  return { schema: lookup.type, bound: usable ? classOf(lookup.type, stack) : undefined };
}

export function classOf(
  { binding, pack, kind, name }: TypeSchema,
  stack: Pick<Stack, "target" | "schemas">,
): Imported | undefined {
  if (!binding) return undefined;
  const siblings = storedIndex(stack.schemas, pack)?.types[kind] ?? [];
  const { module, className } = stack.target === "cdktn" ? cdktnBinding(binding, name, siblings) : binding;
  return { kind: "import", binding: `${snakeCase(baseName(pack.source))}/${module}`, name: className };
}
