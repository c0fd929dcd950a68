import { stringValue } from "../hcl/literal";
import { MODULE_MANIFEST } from "./file-kinds";
import { effectiveAttribute } from "./overrides";
import { dirOf, joinPath } from "./paths";
import { type Fields, isFields } from "./read-json";
import type { Block, CalledModule, Project } from "./types";

/** A module that `terraform init` recorded. `key` is the chain of calls that leads to it. */
export interface Installed {
  readonly root: string;
  readonly key: string;
  readonly source: string;
  readonly dir: string;
}

export function isLocalSource(source: string): boolean {
  return /^\.\.?[/\\]/.test(source);
}

export function sourceOf(project: Project, call: Block): string | undefined {
  return stringValue(effectiveAttribute(project.module(dirOf(call.file)), call, "source")?.attribute.value);
}

export function installedModules(files: ReadonlyMap<string, string>): Installed[] {
  const installed: Installed[] = [];
  for (const [path, text] of files) {
    if (!path.endsWith(MODULE_MANIFEST)) continue;
    const root = joinPath(dirOf(path), "../..");
    installed.push({ root, key: "", source: "", dir: root });
    for (const { Key, Source, Dir } of manifestEntries(text)) {
      if (typeof Key !== "string" || typeof Source !== "string" || typeof Dir !== "string" || Key === "")
        continue;
      installed.push({ root, key: Key, source: Source, dir: joinPath(root, Dir.replaceAll("\\", "/")) });
    }
  }
  return installed;
}

/** A manifest that can't be read is as good as none: the modules then say that they aren't installed. */
function manifestEntries(text: string): Fields[] {
  try {
    const manifest: unknown = JSON.parse(text.replace(/^\uFEFF/, ""));
    const entries: unknown = isFields(manifest) ? manifest.Modules : [];
    return Array.isArray(entries) ? entries.filter(isFields) : [];
  } catch {
    return [];
  }
}

export function resolveCall(
  project: Project,
  call: Block,
  installed: () => readonly Installed[],
): CalledModule {
  const source = sourceOf(project, call);
  if (source === undefined) return { found: false, reason: "Its source is missing, or is not plain text." };
  const from = dirOf(call.file);
  const dir = isLocalSource(source)
    ? joinPath(from, source.replaceAll("\\", "/"))
    : installedDir(installed(), from, call.name, source);
  if (dir === undefined)
    return {
      found: false,
      reason: `${source} is not installed. Run terraform init in this folder.`,
    };
  const module = project.module(dir);
  if (module.files.length > 0) return { found: true, module };
  return { found: false, reason: `The open project has no Terraform files in ${source}.` };
}

function installedDir(
  installed: readonly Installed[],
  from: string,
  name: string,
  source: string,
): string | undefined {
  for (const caller of installed.filter(({ dir }) => dir === from)) {
    const key = caller.key === "" ? name : `${caller.key}.${name}`;
    const entry = installed.find((other) => other.root === caller.root && other.key === key);
    // A copy installed before the source was edited is some other module.
    if (entry && normalizedSource(entry.source).endsWith(normalizedSource(source))) return entry.dir;
  }
  return undefined;
}

/** Terraform records a source in its long form, with a scheme, a host and `.git` added. */
function normalizedSource(source: string): string {
  return source
    .toLowerCase()
    .replace(/\.git\b/g, "")
    .replace(/[^a-z\d]/g, "");
}
