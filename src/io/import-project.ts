/** Turns what was dropped or picked, be it files, a folder or a zip, into a project's files. */

import { fileKind, isStatePath, type UnreadableFile } from "../terraform/file-kinds";
import { dirOf, joinPath } from "../terraform/paths";
import { InputError } from "./input-error";
import { layoutProblemText, parseLayout } from "./layout-file";
import { oversizeReason, ProjectBudget } from "./limits";
import type { Asset } from "./assets";
import { readText } from "./read-text";
import { notConfigurationMessage, secretKind } from "./content-kind";

export interface InputEntry {
  readonly path: string;
  readonly size: number;
  readonly executable?: boolean;
  /** A symbolic link in a zip, whose content is its target. */
  readonly isLink?: boolean;
  read(): Promise<Uint8Array>;
}

export interface ImportedProject {
  /** The name of the folder that held everything, if one did. */
  readonly name: string | undefined;
  /** Terraform's files and `groundplan.json`. */
  readonly texts: ReadonlyMap<string, string>;
  /** Every other file: the configuration may read it. */
  readonly assets: ReadonlyMap<string, Asset>;
  readonly unreadable: readonly UnreadableFile[];
}

const MAX_LINK_HOPS = 8;
const READS_AT_ONCE = 32;

/** Folders that hold nothing of the user's, and can hold a great deal. */
export function isIgnoredFolder(path: string): boolean {
  return /(^|\/)(\.git|__MACOSX|node_modules|cdktf\.out|\.terragrunt-cache|\.terraform\/(?!modules(\/|$))[^/]+)(\/|$)/.test(
    path,
  );
}

export function isIgnoredFile(path: string): boolean {
  if (isIgnoredFolder(dirOf(path)) || /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db)$/.test(path)) return true;
  return !fileKind(path) && (isStatePath(path) || /(^|\/)\.terraform\//.test(path));
}

export async function importProject(given: readonly InputEntry[]): Promise<ImportedProject> {
  const all = given.map((entry) => ({ ...entry, path: safePath(entry.path) }));
  // A saved plan is a zip too, with a copy of the configuration inside.
  if (all.some(({ path }) => path === "tfplan") && all.some(({ path }) => path.startsWith("tfconfig/"))) {
    throw new InputError(notConfigurationMessage("This file", "plan"));
  }
  const kept = all.filter((entry) => !isIgnoredFile(entry.path));
  const top = commonFolder(kept.map((entry) => entry.path));
  const entries = new Map(kept.map((entry) => [entry.path.slice(top === "" ? 0 : top.length + 1), entry]));

  const unreadable: UnreadableFile[] = [];
  const wanted = await withinLimits(entries, unreadable);
  if (!wanted.some(([path]) => fileKind(path))) throw nothingToOpen(all);

  const texts = new Map<string, string>();
  const assets = new Map<string, Asset>();
  for await (const [path, file] of readAll(wanted)) {
    const content = fileKind(path) && readText(path, file.bytes);
    if (content?.readable) texts.set(path, content.text);
    else if (!secretKind(path, file.bytes)) assets.set(path, file);
    const reason = content && (content.readable ? layoutWarning(path, content.text) : content.reason);
    if (reason) unreadable.push({ path, reason });
  }
  if (texts.size === 0) throw new InputError(unreadable.map(({ reason }) => reason).join(" "));
  return { name: top.split("/").at(-1) || undefined, texts, assets, unreadable };
}

async function* readAll(wanted: readonly [string, InputEntry][]): AsyncGenerator<[string, Asset]> {
  const read = async ([path, entry]: [string, InputEntry]): Promise<[string, Asset]> => [
    path,
    { bytes: await entry.read(), executable: entry.executable ?? false },
  ];
  for (let at = 0; at < wanted.length; at += READS_AT_ONCE)
    yield* await Promise.all(wanted.slice(at, at + READS_AT_ONCE).map(read));
}

function layoutWarning(path: string, text: string): string | undefined {
  const layout = fileKind(path) === "layout" && parseLayout(text);
  return typeof layout === "string" ? layoutProblemText(path, layout) : undefined;
}

function safePath(name: string): string {
  const steps = name.replaceAll("\\", "/").split("/");
  if (steps[0] === "" || /^[a-z]:$/i.test(steps[0] ?? "") || steps.includes("..") || name.includes("\0")) {
    throw new InputError(`The entry ${name} climbs out of its folder, so nothing was opened.`);
  }
  return steps.filter((step) => step !== "" && step !== ".").join("/");
}

function commonFolder(paths: readonly string[]): string {
  let folder = dirOf(paths[0] ?? "");
  for (const path of paths) {
    while (folder !== "" && !path.startsWith(`${folder}/`)) folder = dirOf(folder);
  }
  return folder;
}

/** Goes by stated sizes, so that a refusal comes before anything is unpacked. */
async function withinLimits(
  entries: ReadonlyMap<string, InputEntry>,
  unreadable: UnreadableFile[],
): Promise<[string, InputEntry][]> {
  const budget = new ProjectBudget();
  const wanted: [string, InputEntry][] = [];
  for (const [path, entry] of entries) {
    const target = entry.isLink ? await followLink(path, entries) : entry;
    const oversize = target && oversizeReason(path, target.size);
    if (!target) {
      budget.spendUnread(entry.size);
      if (fileKind(path))
        unreadable.push({ path, reason: `${path} links to a file that is not in the zip.` });
    } else if (oversize && !fileKind(path)) {
      // A repository's large picture or program is no reason to refuse its Terraform.
      budget.spendUnread(target.size);
      unreadable.push({ path, reason: `${oversize} It was left out.` });
    } else {
      budget.spend(path, target.size);
      wanted.push([path, target]);
    }
  }
  return wanted;
}

async function followLink(
  start: string,
  entries: ReadonlyMap<string, InputEntry>,
): Promise<InputEntry | undefined> {
  let path = start;
  for (let hops = 0; hops < MAX_LINK_HOPS; hops++) {
    const entry = entries.get(path);
    if (!entry?.isLink) return entry;
    const target = entry.size < 4096 ? new TextDecoder().decode(await entry.read()) : "/";
    if (target.startsWith("/")) return undefined;
    path = joinPath(dirOf(path), target);
  }
  return undefined;
}

function nothingToOpen(entries: readonly InputEntry[]): InputError {
  const state = entries.find((entry) => isStatePath(entry.path));
  if (state)
    return new InputError(notConfigurationMessage(state.path, /tfplan/i.test(state.path) ? "plan" : "state"));
  return new InputError("There are no Terraform files (.tf, .tofu or .tfvars) in it, so nothing was opened.");
}
