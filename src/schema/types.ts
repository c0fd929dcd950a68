/** A Terraform type, written as `terraform providers schema -json` writes it. */
export type CtyType =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | readonly ["list" | "set" | "map", CtyType]
  | readonly ["tuple", readonly CtyType[]]
  /** The third member names the optional attributes. */
  | readonly ["object", Readonly<Record<string, CtyType>>, (readonly string[])?];

export type Nesting = "single" | "group" | "list" | "set" | "map";

export interface AttributeSchema {
  /** Always present: for a `nested_type` attribute it is the type that the members imply. */
  readonly type: CtyType;
  /**
   * The members of a `nested_type` attribute, or of a list or set of objects that may also be
   * written as repeated blocks (`asBlocks`), such as `ingress`.
   */
  readonly nested?: { readonly nesting: Nesting; readonly block: BlockSchema; readonly asBlocks: boolean };
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly deprecated?: boolean;
  readonly writeOnly?: boolean;
  readonly description?: string;
  /** What the provider demands of the value, or of each element of a collection of primitives. */
  readonly rules?: readonly ValueRule[];
}

export interface NestedBlockSchema {
  readonly nesting: Nesting;
  readonly minItems: number;
  /** `Infinity` when there is no limit. */
  readonly maxItems: number;
  readonly block: BlockSchema;
}

/** Identical blocks may be one shared object, so walk a schema on demand, never eagerly. */
export interface BlockSchema {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks: ReadonlyMap<string, NestedBlockSchema>;
  readonly relations?: readonly Relation[];
  readonly description?: string;
  readonly deprecated?: boolean;
}

export type ValueFormat =
  "cidr" | "ip" | "arn" | "azure-id" | "json" | "base64" | "uuid" | "url" | "time" | "duration";

/** A rule learned from the real provider. `rules/check.ts` is the one place that applies them. */
export type ValueRule =
  | { readonly kind: "one-of"; readonly values: readonly (string | number)[]; readonly ignoreCase?: boolean }
  | { readonly kind: "range"; readonly min?: number; readonly max?: number }
  | { readonly kind: "length"; readonly min?: number; readonly max?: number }
  | { readonly kind: "pattern"; readonly pattern: string; readonly hint?: string }
  /** `target` names what an ARN or Azure ID must point at, where the provider says so. */
  | { readonly kind: "format"; readonly format: ValueFormat; readonly target?: string };

/**
 * A rule between members of a block. Members are dotted paths from the block that holds the
 * relation, without indices: `ami`, `boot_disk.kms_key_self_link`.
 */
export type Relation =
  | { readonly kind: "conflicts"; readonly member: string; readonly others: readonly string[] }
  | { readonly kind: "required-with"; readonly member: string; readonly others: readonly string[] }
  | { readonly kind: "exactly-one"; readonly members: readonly string[] }
  | { readonly kind: "at-least-one"; readonly members: readonly string[] };

/** The `provider` kind has one type, named as the provider is: the provider's own settings. */
export type TypeKind = "resource" | "data" | "ephemeral" | "provider";

/** One version of one provider. `source` has no registry host: `hashicorp/aws`. */
export interface PackId {
  readonly source: string;
  readonly version: string;
}

export interface ProviderListing {
  readonly source: string;
  /** The usual local name, which is also the prefix of its types. */
  readonly name: string;
  /** Newest first. */
  readonly versions: readonly string[];
  readonly origin: "bundled" | "built-in" | "user";
}

export type Catalog = readonly ProviderListing[];

/** The names of a pack's types, which is all that the palette and a typo check need. */
export interface PackIndex {
  readonly pack: PackId;
  readonly types: Readonly<Record<TypeKind, ReadonlySet<string>>>;
}

export interface TypeSchema {
  readonly pack: PackId;
  readonly kind: TypeKind;
  readonly name: string;
  readonly block: BlockSchema;
  /**
   * The provider checks a nested block or collection even while part of it is unknown. Types made with
   * the older provider SDK don't: `terraform validate` passes anything in such a top-level member.
   */
  readonly checksPartialValues?: boolean;
  /** Where cdktf's generator puts this type. It depends on the whole pack, so it is stored. */
  readonly binding?: { readonly module: string; readonly className: string };
}

/** Where schemas come from: bundled packs over HTTP or from disk, or a schema that the user loaded. */
export interface SchemaSource {
  catalog(): Promise<Catalog>;
  index(pack: PackId): Promise<PackIndex>;
  /** Rejects for a type that the pack's index doesn't list. */
  type(pack: PackId, kind: TypeKind, name: string): Promise<TypeSchema>;
}
