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
  readonly description?: string | undefined;
  /** What the provider requires of the value, or of each element of a collection of primitives. */
  readonly rules?: readonly ValueRule[];
  readonly itemCount?: ItemCount;
}

/** How many items the provider requires of a list or set. */
export interface ItemCount {
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

export interface NestedBlockSchema {
  readonly nesting: Nesting;
  readonly minItems: number;
  /** The provider requires the block though its schema doesn't, so cdktf's bindings take it for optional. */
  readonly learned?: boolean;
  /** `Infinity` when there is no limit. */
  readonly maxItems: number;
  readonly block: BlockSchema;
}

/** Identical blocks may be one shared object, so walk a schema on demand, never eagerly. */
export interface BlockSchema {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks: ReadonlyMap<string, NestedBlockSchema>;
  readonly relations?: readonly Relation[];
  readonly description?: string | undefined;
  readonly deprecated?: boolean;
}

export type ValueFormat =
  | "cidr"
  | "ipv4-cidr"
  | "ipv6-cidr"
  | "network-cidr"
  | "ip"
  | "ipv4"
  | "ipv6"
  | "arn"
  | "azure-id"
  | "json"
  | "base64"
  | "uuid"
  | "url"
  | "email"
  | "time"
  | "duration"
  | "iso-duration"
  | "number";

/** The broad shape of a value, which `rules/value-forms.ts` tells from its text. */
export type ValueForm =
  | "empty"
  | "arn"
  | "url"
  | "number"
  | "keyword"
  | "id"
  | "expression"
  | "wildcard"
  | "list"
  | "path"
  | "qualified"
  | "dotted"
  | "phrase"
  | "name";

/** A rule learned from the real provider. `rules/check.ts` is the one place that applies them. */
export type ValueRule = {
  /** Values that pass all the same, such as `""` or `0` for "not set". */
  readonly except?: readonly (string | number)[];
  /** Values of these forms pass too: the provider accepted one, such as an ARN in place of a name. */
  readonly exceptForms?: readonly ValueForm[];
  /**
   * Present if the rule was inferred from probes, and not stated in full by the provider. It is then certain
   * only for values of these forms.
   */
  readonly probedForms?: readonly ValueForm[];
} & (
  | { readonly kind: "one-of"; readonly values: readonly (string | number)[]; readonly ignoreCase?: boolean }
  | { readonly kind: "none-of"; readonly values: readonly (string | number)[] }
  | { readonly kind: "range"; readonly min?: number; readonly max?: number }
  | { readonly kind: "multiple"; readonly of: number }
  | { readonly kind: "length"; readonly min?: number; readonly max?: number }
  | { readonly kind: "not-blank" }
  /** The number after the slash of a CIDR block. */
  | { readonly kind: "prefix-length"; readonly min: number; readonly max: number }
  /** `pattern` is in JavaScript's syntax, for the `u` flag. `hint` is the provider's own explanation. */
  | {
      readonly kind: "pattern";
      readonly pattern: string;
      readonly ignoreCase?: boolean;
      readonly hint?: string;
    }
  /** Of printable ASCII, only `allowed` may stand at that place. Others pass, but for accented Latin letters with `noAccents`. */
  | {
      readonly kind: "characters";
      readonly place: "any" | "inner" | "first" | "last";
      readonly allowed: string;
      readonly noAccents?: boolean;
    }
  /** The value has a structure that was not learned in full, but it takes one of these characters. */
  | { readonly kind: "structured"; readonly needs: string; readonly hint?: string; readonly example?: string }
  /** `target` is the kind that an Azure ID must have (`Microsoft.Network/virtualNetworks/subnets`), or a URL's schemes. */
  | { readonly kind: "format"; readonly format: ValueFormat; readonly target?: string }
  | { readonly kind: "any-of"; readonly rules: readonly ValueRule[] }
);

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
export type SchemaKind = "resource" | "data" | "ephemeral" | "provider";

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
  /** Further versions of a bundled provider, whose schemas were got from initialised folders. Only a lock file chooses one. */
  readonly installed?: readonly string[] | undefined;
  readonly origin: "bundled" | "built-in" | "user";
}

export type Catalog = readonly ProviderListing[];

/** The names of a pack's types, which is all that the palette and a typo check need. */
export interface PackIndex {
  readonly pack: PackId;
  readonly types: Readonly<Record<SchemaKind, ReadonlySet<string>>>;
}

export interface TypeSchema {
  readonly pack: PackId;
  readonly kind: SchemaKind;
  readonly name: string;
  readonly block: BlockSchema;
  /**
   * The provider checks a nested block or collection even while part of it is unknown. Types made with
   * the older provider SDK don't: `terraform validate` passes anything in such a top-level member.
   */
  readonly checksPartialValues?: boolean;
  /** Where cdktf's generator puts this type. It depends on the whole pack, so it is stored. */
  readonly binding?: { readonly module: string; readonly className: string };
  readonly replacement?: ReplacementRules | undefined;
  /** The rules in `block` are another version's, so what only they refuse is not sure. */
  readonly borrowedRules?: { readonly from: PackId; readonly plainBlock: BlockSchema };
}

/**
 * A number or version goes down; a value that was set is removed, emptied or turned off; a value that was set changes
 * in any way; a text starts or stops to match a pattern; or it stops to.
 */
export type ReplacementCondition =
  "lowered" | "cleared" | "was-set" | `crosses=${string}` | `leaves=${string}`;

/** What a change to the members of one block does. A member that is not listed is updated in place. */
export interface BlockReplacementRules {
  /** A nested block that is listed here forces a replacement when one is added or removed. */
  readonly forces?: readonly string[];
  /** It depends on the values, or could not be learned. */
  readonly unsure?: readonly string[];
  /** For some of `unsure`: the change of its own value that forces a replacement, where no other does. */
  readonly when?: Readonly<Record<string, ReplacementCondition>>;
  /** Any change inside the block forces a replacement. */
  readonly all?: true;
  /** What the provider gives the arguments that are left out. Absent if that was not learned. */
  readonly defaults?: Readonly<Record<string, string | number | boolean>>;
  /** The nested blocks that the provider fills in when there are none. Absent if that was not learned. */
  readonly computed?: readonly string[];
}

/** Which changes to a resource replace it. `replacement.ts` is the one place that applies these. */
export interface ReplacementRules {
  /** By dotted path without indices, and `""` for the resource itself. Of a block that is missing, nothing is known. */
  readonly blocks: Readonly<Record<string, BlockReplacementRules>>;
  /** The attributes that an update can leave unknown until apply. Absent if that was not learned. */
  readonly recomputed?: readonly string[];
}

interface IamService {
  readonly title: string;
  /** Each action's access level, by its name. */
  readonly actions: ReadonlyMap<string, string>;
}

/** AWS's services, by the prefix that their actions have in a policy. */
export type IamActions = ReadonlyMap<string, IamService>;

/** Where schemas come from: bundled packs over HTTP or from disk, or a schema that the user loaded. */
export interface SchemaSource {
  catalog(): Promise<Catalog>;
  index(pack: PackId): Promise<PackIndex>;
  /** Rejects for a type that the pack's index doesn't list. */
  type(pack: PackId, kind: SchemaKind, name: string): Promise<TypeSchema>;
  iamActions(): Promise<IamActions>;
}
