import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { encodeSource } from "../../io/encoding";
import { ProjectBudget } from "../../io/limits";
import {
  type Asset,
  isMentioned,
  type Mention,
  mayHoldAssets,
  pathMentions,
  searchRootOf,
} from "../../io/assets";
import { secretKind } from "../../io/recognise";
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
  for (const mention of pathMentions(project, dir)) {
    const key = JSON.stringify([mention.parts, mention.below, mention.required]);
    if (searched.has(key)) continue;
    searched.add(key);
    const start = searchRootOf(mention);
    for (const found of filesAt(start, join(root, start), mention, allows, new Set())) {
      if (wanted.has(found.path) || !isMentioned(mention, found.path)) continue;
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
  place: string,
  mention: Mention,
  allows: (real: string) => boolean,
  visited: Set<string>,
): Generator<Found> {
  const found = lookAt(path, place);
  if (!found || !allows(found.real) || isPrivate(found.real)) return;
  if (found.stats.isFile()) yield found;
  // Links can make a folder its own child.
  if (!found.stats.isDirectory() || mention.below === "nothing" || visited.has(found.real)) return;
  visited.add(found.real);
  for (const name of readdirSync(found.real).sort()) {
    if (!mayHoldAssets(mention, name)) continue;
    yield* filesAt(joinPath(path, name), join(found.real, name), mention, allows, visited);
  }
}

function lookAt(path: string, place: string): Found | undefined {
  try {
    const stats = statSync(place, { throwIfNoEntry: false });
    return stats && { path, real: realpathSync(place), stats };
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
