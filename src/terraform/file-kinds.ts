import { baseName } from "./paths";

export const LAYOUT_FILE = "groundplan.json";
export const MODULE_MANIFEST = ".terraform/modules/modules.json";
const LOCK_FILE = ".terraform.lock.hcl";

/** The files that Groundplan reads as text. Anything else matters only if an export needs it. */
export type FileKind = "configuration" | "variables" | "lock" | "manifest" | "layout" | "test";

/** A file that belongs to the project and could not be opened. The other files still can. */
export interface UnreadableFile {
  readonly path: string;
  /** A whole sentence that names the file. */
  readonly reason: string;
}

export function fileKind(path: string): FileKind | undefined {
  const name = baseName(path);
  if (name === LOCK_FILE) return "lock";
  if (name === LAYOUT_FILE) return "layout";
  if (path === MODULE_MANIFEST || path.endsWith(`/${MODULE_MANIFEST}`)) return "manifest";
  if (/\.tfvars(\.json)?$/.test(name) && !/^\.[_#]/.test(name)) return "variables";
  if (/^[^.].*\.(tf|tofu)test\.(hcl|json)$/s.test(name)) return "test";
  // Terraform skips hidden configuration files, such as an editor's `.#main.tf`.
  return /^[^.].*\.(tf|tofu)(\.json)?$/s.test(name) ? "configuration" : undefined;
}

/** State and saved plans hold secrets, so they are never read, whoever names them. */
export function isStatePath(path: string): boolean {
  return /\.tfstate(\.|\/|$)|(^|[/.])tfplan(\.|$)/i.test(path);
}

/** Folders that a search for modules doesn't enter: hidden ones, and those that tools fill. */
export function isSkippedFolder(name: string): boolean {
  return name.startsWith(".") || ["node_modules", "__MACOSX", "cdktf.out"].includes(name);
}
