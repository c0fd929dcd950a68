import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileKind, isStatePath } from "../../terraform/file-kinds";
import { isInCustomDataDir } from "./data-dir";

/** The enclosing git repository, or else the folder itself. Nothing outside it is ever written. */
export function boundaryOf(root: string): string {
  for (let folder = root; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    if (folder === dirname(folder)) return root;
  }
}

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return !isAbsolute(steps) && steps.split(sep)[0] !== "..";
}

/** Says why the server won't follow a link in a folder, as the rest of a sentence that starts with "it". */
export function linkRefusal(
  boundary: string,
  target: string,
  folder: string,
  isFolder: boolean,
): string | undefined {
  // Without a repository, as in a downloaded copy of one, nothing says where the project ends.
  const isRepository = existsSync(join(boundary, ".git"));
  if (isRepository && !isInside(boundary, target) && !isInside(folder, target))
    return `links to a place outside the git repository ${boundary}`;
  // A link named main.tf must not turn state or a key into something that is served.
  if (!isFolder && !isSourceName(target.split(sep).join("/")))
    return "links to a file that is not Terraform source";
  return undefined;
}

function isSourceName(path: string): boolean {
  if (isStatePath(basename(path))) return false;
  // Shared files are often kept as `providers.tf.shared` or `common.hcl`, so that Terraform skips them there.
  return fileKind(path) !== undefined || /\.(tf|tofu|tfvars|hcl)(\.|$)/.test(basename(path));
}

/** Says why the server won't write at a real path. */
export function writeRefusal(boundary: string, real: string): string | undefined {
  if (!isInside(boundary, real)) return `it lies outside ${boundary}`;
  if (isInCustomDataDir(real)) return "it lies in TF_DATA_DIR";
  const steps = relative(boundary, real).toLowerCase().split(sep);
  const owned = steps.find((step) => step === ".git" || step === ".terraform");
  return owned && `it lies in ${owned}`;
}
