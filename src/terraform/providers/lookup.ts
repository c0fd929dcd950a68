import type { Segment } from "../../hcl/ast";
import {
  fetchSchema,
  NO_SCHEMAS,
  requestKey,
  type SchemaRequest,
  type SchemaStore,
  storedIndex,
  storedType,
  withArrivals,
} from "../../schema/store";
import type { PackId, PackIndex, SchemaKind, SchemaSource, TypeSchema } from "../../schema/types";
import { memoize } from "../cache";
import { scopedDataIn } from "../language/scoped-data";
import { moduleTree } from "../module-tree";
import type { Block, Module, Project, SourceFile } from "../types";
import { chooseProvider, type ProviderChoice } from "./choice";
import { oneOfEachType, providerNameOf, requirementsOf } from "./requirements";

export type SchemaLookup =
  /** The block belongs to no provider: a variable, for example. */
  | { readonly status: "none" }
  | { readonly status: "loading" }
  | { readonly status: "no-provider"; readonly provider: ProviderChoice }
  | { readonly status: "unknown-type"; readonly provider: ProviderChoice; readonly index: PackIndex }
  /** `type.pack` is one of the provider's alternatives when only that has the type. */
  | { readonly status: "ready"; readonly provider: ProviderChoice; readonly type: TypeSchema };

const NONE: SchemaLookup = { status: "none" };
const LOADING: SchemaLookup = { status: "loading" };

const cachedLookups = memoize((_: SchemaStore) =>
  memoize((_: ProviderChoice) => new Map<string, SchemaLookup>()),
);

/** The schema for a block. While the store and the provider's version stay, it is the same object. */
export function schemaOf(
  project: Project,
  module: Module,
  block: Block,
  schemas: SchemaStore,
  root?: Module,
): SchemaLookup {
  const name = providerNameOf(module, block);
  const kind = typeKindOf(block);
  if (name === undefined || !kind) return NONE;
  return schemaOfType(project, module, { providerName: name, kind, type: block.type }, schemas, root);
}

/** The same for a type, as the provider with that local name has it. */
export function schemaOfType(
  project: Project,
  module: Module,
  { providerName, kind, type }: { providerName: string; kind: SchemaKind; type: string },
  schemas: SchemaStore,
  root?: Module,
): SchemaLookup {
  if (!schemas.catalog) return LOADING;
  const provider = chooseProvider(project, module, providerName, schemas.catalog, root);
  const known = cachedLookups(schemas)(provider);
  const key = `${kind} ${type}`;
  const lookup = known.get(key) ?? lookUp(provider, kind, type, schemas);
  known.set(key, lookup);
  return lookup;
}

export function typeSchemaOf(
  project: Project,
  module: Module,
  block: Block,
  schemas: SchemaStore,
): TypeSchema | undefined {
  const lookup = schemaOf(project, module, block, schemas);
  return lookup.status === "ready" ? lookup.type : undefined;
}

export function typeKindOf({ kind }: Block): SchemaKind | undefined {
  return kind === "resource" || kind === "data" || kind === "ephemeral" || kind === "provider"
    ? kind
    : undefined;
}

/** A provider's settings go by the provider's own name, whatever a module calls it. */
function storedName(index: PackIndex, kind: SchemaKind, type: string): string | undefined {
  if (kind === "provider") return [...index.types.provider][0];
  return index.types[kind].has(type) ? type : undefined;
}

function lookUp(
  provider: ProviderChoice,
  kind: SchemaKind,
  typeName: string,
  schemas: SchemaStore,
): SchemaLookup {
  if (!provider.pack) return { status: "no-provider", provider };
  const packs = [provider.pack, ...provider.alternatives];
  const chosen = storedIndex(schemas, provider.pack);
  // The alternatives are waited for too, so that no finding is an error first and a warning later.
  if (!chosen || packs.some((pack) => requestFor(pack, kind, typeName, schemas))) return LOADING;
  for (const pack of packs) {
    const index = storedIndex(schemas, pack);
    const type = index && storedType(schemas, pack, kind, storedName(index, kind, typeName) ?? "");
    if (type) return { status: "ready", provider, type };
  }
  return { status: "unknown-type", provider, index: chosen };
}

/** What must arrive next before it is known what a pack has for a type. */
export function requestFor(
  pack: PackId,
  kind: SchemaKind,
  typeName: string,
  schemas: SchemaStore,
): SchemaRequest | undefined {
  const index = storedIndex(schemas, pack);
  if (!index) return { want: "index", pack };
  const name = storedName(index, kind, typeName);
  return name === undefined || storedType(schemas, pack, kind, name)
    ? undefined
    : { want: "type", pack, kind, name };
}

/** What a module's blocks still wait for. Each round of arrivals may show more. */
export function missingSchemas(
  project: Project,
  module: Module,
  schemas: SchemaStore,
  root?: Module,
): SchemaRequest[] {
  if (!schemas.catalog) return [{ want: "catalog" }];
  const requests = new Map<string, SchemaRequest>();
  for (const block of [...oneOfEachType(module), ...scopedDataIn(module)]) {
    const kind = typeKindOf(block);
    if (!kind || schemaOf(project, module, block, schemas, root) !== LOADING) continue;
    const { pack, alternatives } = chooseProvider(
      project,
      module,
      providerNameOf(module, block) ?? "",
      schemas.catalog,
      root,
    );
    for (const each of pack ? [pack, ...alternatives] : []) {
      const request = requestFor(each, kind, block.type, schemas);
      if (request) requests.set(requestKey(request), request);
    }
  }
  const needsActions =
    !schemas.iamActions && requirementsOf(module).has("aws") && module.files.some(mayHavePolicy);
  return [...requests.values(), ...(needsActions ? [{ want: "iam-actions" } as const] : [])];
}

/** The list of IAM actions is as large as a dozen types' schemas, so it is loaded only where a policy may be. */
const mayHavePolicy = memoize(({ blocks }: SourceFile) =>
  blocks.some(({ segment }) => mayNameActions(segment)),
);

const mayNameActions = memoize(({ text }: Segment) =>
  /(?:\b(?:Not)?Action\\?"?|(?:\b|not_)actions"?)\s*[=:]/.test(text),
);

/** What a root module and all that it calls still wait for. */
export function missingSchemasUnder(project: Project, root: Module, schemas: SchemaStore): SchemaRequest[] {
  const requests = moduleTree(project, root).flatMap((module) =>
    missingSchemas(project, module, schemas, root),
  );
  return [...new Map(requests.map((request) => [requestKey(request), request])).values()];
}

/** Loads what the module in `dir`, and all that it calls, need. */
export function loadSchemas(
  source: SchemaSource,
  project: Project,
  dir: string,
  known: SchemaStore = NO_SCHEMAS,
): Promise<SchemaStore> {
  const root = project.module(dir);
  return loadUntilDone(source, known, (schemas) => [
    ...missingSchemasUnder(project, root, schemas),
    // The forms of each module choose its providers without being told the root.
    ...moduleTree(project, root).flatMap((module) => missingSchemas(project, module, schemas)),
  ]);
}

/** Fetches round after round, until `missing` asks for nothing. */
export async function loadUntilDone(
  source: SchemaSource,
  known: SchemaStore,
  missing: (schemas: SchemaStore) => readonly SchemaRequest[],
): Promise<SchemaStore> {
  const asked = new Set<string>();
  for (let schemas = known; ; ) {
    const requests = missing(schemas).filter(
      (request) => !asked.has(requestKey(request)) && asked.add(requestKey(request)),
    );
    if (requests.length === 0) return schemas;
    schemas = withArrivals(
      schemas,
      await Promise.all(requests.map((request) => fetchSchema(source, request))),
    );
  }
}
