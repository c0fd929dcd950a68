import type { CtyType, Nesting, SchemaKind } from "./types";

// The parts of `terraform providers schema -json` that Groundplan reads.

export interface RawAttribute {
  readonly type?: CtyType;
  readonly nested_type?: RawBlock & { readonly nesting_mode: Nesting };
  readonly description?: string;
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly deprecated?: boolean;
  readonly write_only?: boolean;
}

export interface RawNestedBlock {
  readonly nesting_mode: Nesting;
  readonly block: RawBlock;
  readonly min_items?: number;
  readonly max_items?: number;
}

export interface RawBlock {
  readonly attributes?: Readonly<Record<string, RawAttribute>>;
  readonly block_types?: Readonly<Record<string, RawNestedBlock>>;
  readonly description?: string;
  readonly deprecated?: boolean;
}

type RawTypes = Readonly<Record<string, { readonly block: RawBlock }>>;

export interface RawProvider {
  readonly provider?: { readonly block?: RawBlock };
  readonly resource_schemas?: RawTypes;
  readonly data_source_schemas?: RawTypes;
  readonly ephemeral_resource_schemas?: RawTypes;
}

export interface RawSchemas {
  readonly provider_schemas?: Readonly<Record<string, RawProvider>>;
}

export interface RawType {
  readonly kind: SchemaKind;
  readonly name: string;
  readonly block: RawBlock;
}

export function rawTypes(providerName: string, provider: RawProvider): RawType[] {
  const ofKind = (kind: SchemaKind, types: RawTypes = {}): RawType[] =>
    Object.entries(types).map(([name, { block }]) => ({ kind, name, block }));
  return [
    { kind: "provider", name: providerName, block: provider.provider?.block ?? {} },
    ...ofKind("resource", provider.resource_schemas),
    ...ofKind("data", provider.data_source_schemas),
    ...ofKind("ephemeral", provider.ephemeral_resource_schemas),
  ];
}
