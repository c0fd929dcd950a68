import type { InputOptions } from "./folder/preview-inputs";

/** 0 for success, 1 for errors in the configuration, 2 for a wrong call or a refused input. */
export type ExitStatus = 0 | 1 | 2;

export const GRAPH_FORMATS = ["json", "dot", "mermaid", "svg", "png", "drawio"] as const;
export const GRAPH_VIEWS = ["blocks", "architecture", "repository"] as const;
export const VALIDATE_FORMATS = ["text", "json", "sarif", "github"] as const;
export const DIFF_FORMATS = ["text", "json", "markdown", "svg", "png"] as const;
export const THEMES = ["light", "dark"] as const;
export const EXPORT_TARGETS = ["cdktf", "cdktn"] as const;

export interface PreviewOptions extends InputOptions {
  readonly dir: string;
  readonly json: boolean;
  readonly schemaFiles: readonly string[];
}

export interface ValidateOptions extends Partial<InputOptions> {
  readonly dir: string;
  readonly format: (typeof VALIDATE_FORMATS)[number];
  /** Warnings make the status 1 too. */
  readonly strict: boolean;
  /** Every module below the folder is checked. */
  readonly recursive: boolean;
  readonly schemaFiles: readonly string[];
}

export interface GraphOptions extends InputOptions {
  readonly dir: string;
  readonly format: (typeof GRAPH_FORMATS)[number];
  /** Without one, it is the module's blocks and references. */
  readonly view: (typeof GRAPH_VIEWS)[number] | undefined;
  /** The names of a view and an environment in `groundplan.json`. */
  readonly savedView: string | undefined;
  readonly environment: string | undefined;
  readonly theme: (typeof THEMES)[number];
  /** Without one, it goes to standard output. */
  readonly out: string | undefined;
  readonly schemaFiles: readonly string[];
}

export interface DiffOptions extends InputOptions {
  readonly dir: string;
  /** A git ref, or the file of a plan or a state. */
  readonly baseline: { readonly kind: "ref" | "plan" | "state"; readonly name: string };
  readonly format: (typeof DIFF_FORMATS)[number];
  readonly theme: (typeof THEMES)[number];
  readonly failOn: "destroy" | undefined;
  readonly out: string | undefined;
  readonly schemaFiles: readonly string[];
}

export interface ExportOptions {
  readonly dir: string;
  readonly to: (typeof EXPORT_TARGETS)[number];
  readonly out: string;
  readonly force: boolean;
  readonly schemaFiles: readonly string[];
}

export interface ServeOptions {
  /** Without one, projects live in the browser. */
  readonly dir: string | undefined;
  readonly port: number | undefined;
  readonly open: boolean;
}

export type Command =
  | { readonly name: "help" | "version" }
  | ({ readonly name: "serve" } & ServeOptions)
  | ({ readonly name: "validate" } & ValidateOptions)
  | ({ readonly name: "preview" } & PreviewOptions)
  | ({ readonly name: "graph" } & GraphOptions)
  | ({ readonly name: "diff" } & DiffOptions)
  | ({ readonly name: "export" } & ExportOptions);
