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
}

/** The files that an export of a module needs beside its configuration, by their paths in the project. */
export function readAssets(root: string, project: Project, options: AssetOptions = {}): Map<string, Asset> {
  const { dir = "", allows = () => true } = options;
  const budget = new ProjectBudget();
  const wanted = new Map<string, Found>();
  const searched = new Set<string>();
  for (const pattern of assetPatterns(project, dir)) {
    const key = JSON.stringify([pattern.parts, pattern.below, pattern.required]);
    if (searched.has(key)) continue;
    searched.add(key);
    const start = searchRootOf(pattern);
    for (const found of filesAt(start, join(root, start), pattern, allows, new Set())) {
      if (wanted.has(found.path) || !matchesPattern(pattern, found.path)) continue;
      budget.spend(found.path, found.stats.size);
      wanted.set(found.path, found);
    }
  }

  const assets = new Map<string, Asset>();
  for (const { path, real, stats } of wanted.values()) {
    const text = project.files.get(path);
    const bytes = text === undefined ? readFileSync(real) : encodeSource(text);
    if (!secretKind(path, bytes)) assets.set(path, { bytes, executable: (stats.mode & 0o111) !== 0 });
  }
  return assets;
}

function* filesAt(
  path: string,
  absolute: string,
  pattern: AssetPattern,
  allows: (real: string) => boolean,
  visited: Set<string>,
): Generator<Found> {
  const found = statFile(path, absolute);
  if (!found || !allows(found.real) || isPrivate(found.real)) return;
  if (found.stats.isFile()) yield found;
  // Links can make a folder its own child.
  if (!found.stats.isDirectory() || pattern.below === "nothing" || visited.has(found.real)) return;
  visited.add(found.real);
  for (const name of readdirSync(found.real).sort()) {
    if (!mayHoldAssets(pattern, name)) continue;
    yield* filesAt(joinPath(path, name), join(found.real, name), pattern, allows, visited);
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
