/** What the page and the checks' worker say to each other. Each request gets one reply, in order. */
import type { Configuration } from "../../checks/check-configuration";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import type { FixSpec } from "../../checks/diagnostics/fixes";
import type { Unchecked } from "../../checks/unchecked";
import type { TextEdit } from "../../hcl/edit";
import type { Catalog, IamActions, PackIndex, TypeSchema } from "../../schema/types";
import type { UnknownInput } from "../../ide/environments/unknown-inputs";
import type { PreviewInputs, ProjectFiles } from "../../terraform/preview/types";

/** `null` removes an entry. */
export type Changes<Value> = ReadonlyMap<string, Value | null>;

/** With a depth it asks for a folder's listing, and without one for a file's content. */
export interface FileQuery {
  readonly path: string;
  readonly depth?: number | undefined;
}

export type FileAnswer = NonNullable<ReturnType<ProjectFiles["read" | "list"]>>;

export interface CheckRequest extends Pick<Configuration, "unreadable" | "missingDirs"> {
  /** Another project has been opened, whose blocks don't descend from the last one's. */
  readonly isNewProject: boolean;
  /** Since the last request. A new file is an edit of the empty text. */
  readonly edits: Changes<TextEdit>;
  readonly schemas:
    | {
        readonly catalog: Catalog | undefined;
        readonly indexes: Changes<PackIndex>;
        readonly types: Changes<TypeSchema>;
        /** Only when they first arrive. */
        readonly iamActions: IamActions | undefined;
      }
    | undefined;
  readonly rootDir: string;
  readonly openDir: string;
  readonly listsUnknownInputs: boolean | undefined;
  readonly settings: Pick<PreviewInputs, "variables" | "workspace" | "assumptions">;
  readonly filesRoot: ProjectFiles["root"];
  /** To the queries of the last reply, by the same keys. */
  readonly answers: Changes<FileAnswer>;
}

/** Each thread gives blocks its own ids, so a block goes by where it is. */
export interface BlockPlace {
  readonly file: string;
  /** Where its segment starts. */
  readonly offset: number;
  /** Among the blocks at that offset, such as the entries of a `locals` block. */
  readonly index: number;
}

export interface SentDiagnostic extends Omit<Diagnostic, "blockId" | "fixes"> {
  readonly block: BlockPlace | undefined;
  readonly fixes: readonly FixSpec[] | undefined;
}

export interface CheckReply {
  readonly all: readonly SentDiagnostic[];
  readonly inOpenModule: readonly SentDiagnostic[];
  readonly byCall: readonly (readonly [BlockPlace, readonly SentDiagnostic[]])[];
  readonly inCalls: readonly (readonly [SentDiagnostic, instance: string | undefined])[];
  readonly unchecked: readonly Unchecked[];
  readonly unknownInputs: readonly UnknownInput[] | undefined;
  /** What file functions asked for. The reply holds only if the worker had the right answer to each. */
  readonly queries: ReadonlyMap<string, FileQuery>;
}

export type WorkerMessage = CheckReply | { readonly failure: string };
