import type { Document, Layout } from "../../io/document";
import type { SchemaStore } from "../../schema/store";
import type { Module, Project } from "../../terraform/types";

export interface EditContext {
  readonly document: Document;
  readonly project: Project;
  /** The module that is open. */
  readonly module: Module;
  readonly schemas: SchemaStore;
  /** The file that the user chose for new blocks. Without one, each kind goes to its usual file. */
  readonly targetFile?: string | undefined;
}

export interface Transaction {
  readonly kind: "transaction";
  /** What Undo calls this step: "Rename aws_vpc.a". */
  readonly label: string;
  /** The text of each file that changes; `null` deletes the file. */
  readonly files: ReadonlyMap<string, string | null>;
  /** The open module's layout, if it changes. */
  readonly layout?: Layout | undefined;
  /** The module that `layout` is for, where that may be another one than the open one. */
  readonly layoutDir?: string | undefined;
  /** The layouts of further modules that change, by folder. */
  readonly otherLayouts?: ReadonlyMap<string, Layout> | undefined;
  /** Addresses to select afterwards. */
  readonly select?: readonly string[] | undefined;
  /** Something that the user should know about the result. */
  readonly notice?: string | undefined;
  /** It writes the `moved` blocks that it needs, so none of its changes is a pending move. */
  readonly recordsMoves?: boolean | undefined;
}

export interface Refusal {
  readonly kind: "refusal";
  readonly reason: string;
}

export type Outcome = Transaction | Refusal;

export type Operation = (context: EditContext) => Outcome;

/** A block's id or address in the open module. */
export type BlockTarget = string;

/** A `module` block of a module above the open one. */
interface CallTarget {
  readonly dir: string;
  readonly call: BlockTarget;
}

/** Where arguments are edited: a block, the call that led to the open module, or the top level of a `.tfvars` file. */
export type EditTarget = BlockTarget | CallTarget | { readonly variableFile: string };

export function refuse(reason: string): Refusal {
  return { kind: "refusal", reason };
}
