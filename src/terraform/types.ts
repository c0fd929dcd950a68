import type { Body, Expression, Item, Path, Segment, Span, SyntaxFile } from "../hcl/ast";

/** Lasts through renames and typing, in memory only. It starts with `#`, so it is never an address. */
export type BlockId = string;

export type BlockKind =
  | "resource"
  | "data"
  | "ephemeral"
  | "module"
  | "variable"
  | "local"
  | "output"
  | "provider"
  | "terraform"
  | "moved"
  | "import"
  | "removed"
  | "check"
  | "unknown";

export interface Reference {
  /** The block referred to, without instance key: `aws_vpc.a`, `var.b`, `provider.aws.west`. */
  readonly address: string;
  /** The argument that holds it, followed down through lists and objects as far as they are literal. */
  readonly path: Path;
  /** The address as it is written. */
  readonly span: Span;
  /** The whole traversal: `aws_vpc.a[0].id`. */
  readonly expression: Expression;
  /** The attribute or module output that is read, if one is named: `id`. */
  readonly attribute: string | undefined;
  /** The traversal is the whole value at `path`, and not part of a larger expression. */
  readonly whole: boolean;
  /** An `address` names a block without reading it, as `moved` and `removed` do; it may not exist. */
  readonly role: "value" | "provider" | "address";
}

/**
 * A top-level block, or one entry of a `locals` block. The object is reused until its text
 * changes, so it is the key for caches (`WeakMap<Block, …>`). Spans count from `segment`.
 */
export interface Block {
  readonly id: BlockId;
  readonly kind: BlockKind;
  /** Blocks without a name are numbered within the module: `moved.0`, `import.2`. */
  readonly address: string;
  /** The resource type, the provider's local name, or else the block's keyword. */
  readonly type: string;
  /** The last part of the address; for a provider, its alias or `""`. */
  readonly name: string;
  readonly file: string;
  readonly segment: Segment;
  readonly syntax: Item;
  /** A local's body has the one argument `value`, so that it is read and edited like an output. */
  readonly body: Body;
  readonly references: readonly Reference[];
  /** Its text has a syntax error now; the rest of this object is its last good state. */
  readonly damaged: boolean;
  /** It stands in an override file, and changes the block of the same address. */
  readonly override: boolean;
  /** Set for a block of a `.tf.json` file, whose `segment` is then a translation into HCL. */
  readonly json: { readonly span: Span; readonly value: unknown } | undefined;
}

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  /** For a JSON file: its errors, and no segments. */
  readonly syntax: SyntaxFile;
  readonly blocks: readonly Block[];
  /** Where each block's segment starts in `text`. `locate` reads this. */
  readonly offsets: readonly number[];
}

/** Positions in `Module.blocks`. It is the same object after an edit that changes only values: see `outline.ts`. */
export interface Outline {
  readonly byId: ReadonlyMap<BlockId, number>;
  readonly byAddress: ReadonlyMap<string, number>;
}

export interface Module {
  readonly dir: string;
  /** OpenTofu's rules apply in a folder with any `.tofu` file. */
  readonly dialect: "terraform" | "opentofu";
  /** The configuration files that count, in the order in which Terraform reads them. */
  readonly files: readonly SourceFile[];
  /** Paths of the folder's `.tfvars` and `.tfvars.json` files. */
  readonly variableFiles: readonly string[];
  /** Those that are meant for it in folders without configuration, such as `envs/prod.tfvars`. */
  readonly nearbyVariableFiles: readonly string[];
  /** Every block, duplicates and overrides included. */
  readonly blocks: readonly Block[];
  readonly outline: Outline;
  readonly byId: ReadonlyMap<BlockId, Block>;
  /** The first block with each address; an override only where it has nothing to override. */
  readonly byAddress: ReadonlyMap<string, Block>;
  readonly overrides: ReadonlyMap<string, readonly Block[]>;
  /** True for a module under `.terraform`. */
  readonly readOnly: boolean;
}

export type CalledModule =
  | {
      readonly found: true;
      readonly module: Module;
      /** The installed version of a module from a registry. */
      readonly version?: string | undefined;
    }
  | {
      readonly found: false;
      readonly reason: string;
      /** Set if `terraform get` would help: there is no copy, or one of another version or source. */
      readonly needs?: "installation" | "version" | "source";
    };

/** The meaning of a document's files. Modules are read on first use. */
export interface Project {
  readonly files: ReadonlyMap<string, string>;
  /** Folders that hold configuration, sorted, without those under `.terraform`. */
  dirs(): readonly string[];
  /** A folder without configuration gives an empty module. */
  module(dir: string): Module;
  /** The module that a `module` block calls. */
  called(call: Block): CalledModule;
}

/** A module, with the project that holds its variable files and the modules that it calls. */
export interface ModuleInProject {
  readonly project: Project;
  readonly module: Module;
}
