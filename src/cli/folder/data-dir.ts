/**
 * Terraform keeps what it installs in `.terraform`, unless `TF_DATA_DIR` names another folder. In the project that
 * folder is `.terraform` either way, so that only this file needs to know.
 */
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, normalize, relative, resolve, sep } from "node:path";
import { readManifest } from "../../terraform/module-manifest";
import { relativePath } from "../../terraform/paths";

function customDataDir(): string | undefined {
  return process.env.TF_DATA_DIR || undefined;
}

/** The data directory of a folder in which Terraform is run. */
export function dataDirOf(folder: string): string {
  return resolve(folder, customDataDir() ?? ".terraform");
}

/** The one that `terraform workspace select` chose, unless that is the default. */
export function selectedWorkspace(folder: string): string | undefined {
  const path = join(dataDirOf(folder), "environment");
  const stats = existsSync(path) ? lstatSync(path) : undefined;
  const name = stats?.isFile() && stats.size < 1000 ? readFileSync(path, "utf8").trim() : "";
  return /^[\w.~$&+=:@-]+$/.test(name) && name !== "default" ? name : undefined;
}

/** Where a path of the project is on disk, counted from a real folder. */
export function locationOf(folder: string, path: string): string {
  const steps = path.split("/");
  const at = steps.indexOf(".terraform");
  if (at < 0) return resolve(folder, path);
  return join(dataDirOf(resolve(folder, ...steps.slice(0, at))), ...steps.slice(at + 1));
}

/** Whether a real path lies among the modules that Terraform installed in a folder named by `TF_DATA_DIR`. */
export function isInCustomDataDir(real: string): boolean {
  const custom = customDataDir();
  if (custom === undefined) return false;
  const modules = join(custom, "modules", sep);
  if (isAbsolute(custom)) return (real + sep).startsWith(modules);
  const steps = normalize(modules).split(sep);
  return (real + sep).includes(sep + steps.filter((step) => step !== "..").join(sep));
}

/** The manifest of the module `dir`, whose real path is `folder`, with the project's paths in it. */
export function withProjectPaths(manifest: string, dir: string, folder: string): string {
  const custom = customDataDir();
  if (custom === undefined) return manifest;
  // An absolute one serves every root, and its modules need be in the project only once.
  const dataDir = isAbsolute(custom) ? relativePath(dir, ".terraform") : ".terraform";
  const Modules = readManifest(manifest).Modules.map((entry) => {
    const inside = relative(dataDirOf(folder), resolve(folder, String(entry.Dir))).split(sep);
    return inside[0] === "modules" ? { ...entry, Dir: [dataDir, ...inside].join("/") } : entry;
  });
  return JSON.stringify({ Modules });
}

/** The folder to watch for a path: itself, or the one in which its first missing step would appear. */
export function nearestExisting(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}
