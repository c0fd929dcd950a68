import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { secretKind } from "../../io/content-kind";
import { MAX_PROJECT_FILES, oversizeReason } from "../../io/limits";
import { isPrivateKey } from "../../io/private-keys";
import { isStatePath } from "../../terraform/file-kinds";
import type { ProjectFiles } from "../../terraform/preview/types";
import { boundaryOf, isInside } from "./boundary";
import { locationOf, nearestExisting } from "./data-dir";
import { errorCode } from "./system-error";

/**
 * The files that `file` and its relatives may read: those in the enclosing git repository, or else in the
 * folder, and those in the folders of its modules. State, plans, private keys and `.git` are never read.
 * `onLook` is told each real folder on which an answer depends, and the file in it if there is one.
 */
export function filesOnDisk(
  root: string,
  moduleDirs: readonly string[],
  onLook?: (folder: string, file?: string) => void,
): ProjectFiles {
  const areas = [boundaryOf(root), ...moduleDirs.map((dir) => locationOf(root, dir))];
  const isAllowed = (path: string): boolean =>
    areas.some((area) => isInside(area, path)) && !path.split(sep).includes(".git");

  /** Undefined for a path that may not be looked at, even to say that nothing is there. */
  const resolve = (path: string): { real: string } | "missing" | undefined => {
    const location = locationOf(root, path);
    try {
      const real = realpathSync(location);
      return isAllowed(real) ? { real } : undefined;
    } catch (error) {
      if (!["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "")) return undefined;
      // Behind a link that leads outside, even what is not there is none of the project's business.
      const folder = realpathSync(nearestExisting(location));
      if (!isAllowed(location) || !isAllowed(folder) || isLink(location)) return undefined;
      onLook?.(folder);
      return "missing";
    }
  };

  const read = (path: string): ReturnType<ProjectFiles["read"]> => {
    const found = resolve(path);
    if (typeof found !== "object") return found;
    onLook?.(dirname(found.real), found.real);
    const stats = statSync(found.real);
    if (!stats.isFile() || oversizeReason(path, stats.size) || isStatePath(found.real.replaceAll(sep, "/")))
      return undefined;
    const bytes = readFileSync(found.real);
    return secretKind(path, bytes) || isPrivateKey(found.real.replaceAll(sep, "/"), bytes)
      ? undefined
      : bytes;
  };

  const list = (dir: string, depth: number): string[] | undefined => {
    const found = resolve(dir);
    if (typeof found !== "object") return found && [];
    const files: string[] = [];
    const folders = statSync(found.real).isDirectory() ? [{ path: "", depth }] : [];
    for (const folder of folders) {
      onLook?.(join(found.real, folder.path.slice(0, -1)));
      for (const entry of readdirSync(join(found.real, folder.path), { withFileTypes: true })) {
        const path = folder.path + entry.name;
        const stats = entry.isSymbolicLink()
          ? statSync(join(found.real, path), { throwIfNoEntry: false })
          : entry;
        if (stats?.isFile()) files.push(path);
        if (!stats?.isDirectory() || folder.depth === 1 || [".git", ".terraform"].includes(entry.name))
          continue;
        // Terraform would follow the link, and it may lead anywhere.
        if (entry.isSymbolicLink()) return undefined;
        folders.push({ path: `${path}/`, depth: folder.depth - 1 });
      }
      if (files.length + folders.length > MAX_PROJECT_FILES) return undefined;
    }
    return files;
  };

  return {
    root: root.replaceAll(sep, "/"),
    read: (path) => unlessForbidden(() => read(path)),
    list: (dir, depth) => unlessForbidden(() => list(dir, depth)),
  };
}

function isLink(location: string): boolean {
  return unlessForbidden(() => lstatSync(location).isSymbolicLink()) ?? false;
}

function unlessForbidden<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}
