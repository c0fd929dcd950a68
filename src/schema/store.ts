import type { Catalog, IamActions, PackId, PackIndex, SchemaKind, SchemaSource, TypeSchema } from "./types";

/** The schemas that have arrived so far, for code that can't wait. A new arrival makes a new store. */
export interface SchemaStore {
  readonly catalog: Catalog | undefined;
  readonly indexes: ReadonlyMap<string, PackIndex>;
  readonly types: ReadonlyMap<string, TypeSchema>;
  readonly iamActions?: IamActions | undefined;
}

export type SchemaRequest =
  | { readonly want: "catalog" }
  | { readonly want: "iam-actions" }
  | { readonly want: "index"; readonly pack: PackId }
  | { readonly want: "type"; readonly pack: PackId; readonly kind: SchemaKind; readonly name: string };

export type SchemaArrival =
  | { readonly got: "catalog"; readonly catalog: Catalog }
  | { readonly got: "iam-actions"; readonly actions: IamActions }
  | { readonly got: "index"; readonly index: PackIndex }
  | { readonly got: "type"; readonly type: TypeSchema };

export const NO_SCHEMAS: SchemaStore = { catalog: undefined, indexes: new Map(), types: new Map() };

export function packKey(pack: PackId): string {
  return `${pack.source}@${pack.version}`;
}

function typeKey(pack: PackId, kind: SchemaKind, name: string): string {
  return `${packKey(pack)}/${kind}/${name}`;
}

export function requestKey(request: SchemaRequest): string {
  if (request.want === "catalog" || request.want === "iam-actions") return request.want;
  return request.want === "index" ? packKey(request.pack) : typeKey(request.pack, request.kind, request.name);
}

export function storedIndex(store: SchemaStore, pack: PackId): PackIndex | undefined {
  return store.indexes.get(packKey(pack));
}

export function storedType(
  store: SchemaStore,
  pack: PackId,
  kind: SchemaKind,
  name: string,
): TypeSchema | undefined {
  return store.types.get(typeKey(pack, kind, name));
}

export async function fetchSchema(source: SchemaSource, request: SchemaRequest): Promise<SchemaArrival> {
  switch (request.want) {
    case "catalog":
      return { got: "catalog", catalog: await source.catalog() };
    case "iam-actions":
      return { got: "iam-actions", actions: await source.iamActions() };
    case "index":
      return { got: "index", index: await source.index(request.pack) };
    case "type":
      return { got: "type", type: await source.type(request.pack, request.kind, request.name) };
  }
}

export function withArrivals(store: SchemaStore, arrivals: readonly SchemaArrival[]): SchemaStore {
  let { catalog, iamActions } = store;
  const indexes = new Map(store.indexes);
  const types = new Map(store.types);
  for (const arrival of arrivals) {
    if (arrival.got === "catalog") catalog = arrival.catalog;
    else if (arrival.got === "iam-actions") iamActions = arrival.actions;
    else if (arrival.got === "index") indexes.set(packKey(arrival.index.pack), arrival.index);
    else types.set(typeKey(arrival.type.pack, arrival.type.kind, arrival.type.name), arrival.type);
  }
  return { catalog, indexes, types, iamActions };
}
