import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { encodeSource } from "../../io/encoding";
import { ProjectBudget } from "../../io/limits";
import {
  type Asset,
  matchesPattern,
  type AssetPattern,
  mayHoldAssets,
  assetPatterns,
  searchRootOf,
  withheldAsset,
  withoutPrivateKeys,
} from "../../io/assets";
import { secretKind } from "../../io/content-kind";
import { isStatePath } from "../../terraform/file-kinds";
import { joinPath } from "../../terraform/paths";
import type { Project } from "../../terraform/types";

interface Found {
  readonly path: string;
  readonly real: string;
  readonly stats: Stats;
}

interface AssetOptions {
  /** The module that is exported. */
  readonly dir?: string;
  /** Whether a real path may be looked at. */
  readonly allows?: (real: string) => boolean;
  /** Whether a real path lies outside the repository. Such a file or folder is listed as withheld, and not read. */
  readonly isOutside?: (real: string) => boolean;
}

/** The files that an export of a module needs beside its configuration, by their paths in the project. */
export function readAssets(root: string, project: Project, options: AssetOptions = {}): Map<string, Asset> {
  const { dir = "", isOutside = () => false } = options;
  const budget = new ProjectBudget();
  const wanted = new Map<string, Found>();
  const searched = new Set<string>();
  const assets = new Map<string, Asset>();
  const patterns = assetPatterns(project, dir);
  for (const pattern of patterns) {
    const key = JSON.stringify([pattern.parts, pattern.below, pattern.required]);
    if (searched.has(key)) continue;
    searched.add(key);
    const start = searchRootOf(pattern);
    for (const found of filesAt(start, join(root, start), pattern, options, new Set())) {
      if (wanted.has(found.path) || (found.stats.isFile() && !matchesPattern(pattern, found.path))) continue;
      if (isOutside(found.real)) {
        assets.set(found.path, withheldAsset("outside-repository"));
        continue;
      }
      budget.spend(found.path, found.stats.size);
      wanted.set(found.path, found);
    }
  }

  for (const { path, real, stats } of wanted.values()) {
    const text = project.files.get(path);
    const bytes = text === undefined ? readFileSync(real) : encodeSource(text);
    if (!secretKind(path, bytes)) assets.set(path, { bytes, executable: (stats.mode & 0o111) !== 0 });
  }
  return withoutPrivateKeys(assets, patterns);
}

function* filesAt(
  path: string,
  absolute: string,
  pattern: AssetPattern,
  options: AssetOptions,
  visited: Set<string>,
): Generator<Found> {
  const found = statFile(path, absolute);
  if (!found || options.allows?.(found.real) === false || isPrivate(found.real)) return;
  if (found.stats.isFile()) yield found;
  // Links can make a folder its own child.
  if (!found.stats.isDirectory() || pattern.below === "nothing" || visited.has(found.real)) return;
  visited.add(found.real);
  if (options.isOutside?.(found.real)) {
    yield found;
    return;
  }
  for (const name of readdirSync(found.real).sort()) {
    if (!mayHoldAssets(pattern, name)) continue;
    yield* filesAt(joinPath(path, name), join(found.real, name), pattern, options, visited);
  }
}

function statFile(path: string, absolute: string): Found | undefined {
  try {
    const stats = statSync(absolute, { throwIfNoEntry: false });
    return stats && { path, real: realpathSync(absolute), stats };
  } catch {
    // Most strings that look like paths are not, and the export reports the files that it misses.
    return undefined;
  }
}

/** Checked on the real path, since a link can give these any name. */
function isPrivate(real: string): boolean {
  const steps = real.split(/[/\\]/);
  return steps.includes(".git") || isStatePath(steps.at(-1) ?? "");
}
