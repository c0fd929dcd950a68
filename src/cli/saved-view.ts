/** Reads what `groundplan.json` has for a picture: the layout, a saved view, and the inputs of an environment. */
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { arrangementOf, DEFAULT_VIEW } from "../io/arrangement";
import { type Arrangement, EMPTY_LAYOUT, type Environment, type Layout } from "../io/document";
import { InputError } from "../io/input-error";
import { layoutProblemText, parseLayout } from "../io/layout-file";
import { oversizeReason } from "../io/limits";
import { readText } from "../io/read-text";
import { fileKind, LAYOUT_FILE } from "../terraform/file-kinds";
import { openProject } from "../terraform/project";
import type { GraphOptions } from "./commands";
import type { InputOptions } from "./folder/preview-inputs";
import { type FolderContents, textsOf } from "./folder/read-project";
import { scanFolder } from "./folder/scan";

const DEFAULT_ENVIRONMENT = "default";

/** The layout, or why it can't be used. */
export function readLayout(root: string): Layout | string {
  const path = join(root, LAYOUT_FILE);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return EMPTY_LAYOUT;
  const oversize = oversizeReason(LAYOUT_FILE, stats.size);
  if (oversize) return oversize;
  const content = readText(LAYOUT_FILE, readFileSync(path));
  const layout = content.readable ? parseLayout(content.text) : "damaged";
  return typeof layout === "string" ? layoutProblemText(LAYOUT_FILE, layout) : layout;
}

function listed(names: Iterable<string>): string {
  return [...new Set(names)].map((name) => JSON.stringify(name)).join(", ");
}

/** An environment that is not stored may be one that the page offers for a variable file in or below the folder. */
async function environmentNamed(
  name: string,
  layout: Layout,
  root: string,
): Promise<Environment | undefined> {
  const stored = layout.environments?.get(name);
  if (stored || name === DEFAULT_ENVIRONMENT) return stored;
  const { environmentsOf } = await import("../ide/environments/environments");
  const files = textsOf(scanFolder(root, { wholeTree: true }));
  const all = environmentsOf(
    { document: { files, layouts: new Map([["", layout]]) }, project: openProject(files) },
    "",
  );
  const found = all.find((each) => each.name === name);
  if (found) return found;
  throw new InputError(
    `There is no environment "${name}". Choose one with --environment: ${listed(all.map((each) => each.name))}.`,
  );
}

export interface SavedView {
  readonly layout: Layout;
  readonly arrangement: Arrangement;
  /** The environment's come first, so that those on the command line win. */
  readonly inputs: InputOptions;
}

export async function savedViewOf(folder: FolderContents, options: GraphOptions): Promise<SavedView> {
  const { savedView = DEFAULT_VIEW, view, variables, mockFiles } = options;
  const read = readLayout(folder.root);
  if (typeof read === "string" && savedView !== DEFAULT_VIEW) throw new InputError(read);
  if (typeof read === "string") console.error(read);
  const layout = typeof read === "string" ? EMPTY_LAYOUT : read;
  if (savedView !== DEFAULT_VIEW && !layout.views?.has(savedView))
    throw new InputError(
      `There is no saved view "${savedView}". ${LAYOUT_FILE} has ${listed([DEFAULT_VIEW, ...(layout.views?.keys() ?? [])])}.`,
    );
  const arrangement = arrangementOf(layout, savedView);
  const name =
    options.environment ??
    (view === "architecture" ? arrangement.environment : undefined) ??
    DEFAULT_ENVIRONMENT;
  const {
    variableFiles = [],
    workspace,
    assumptions,
    problem,
  } = (await environmentNamed(name, layout, folder.root)) ?? {};
  if (problem !== undefined)
    throw new InputError(`The environment "${name}" in ${LAYOUT_FILE} can't be read: ${problem}.`);
  const files = variableFiles.flatMap((file) => {
    const value = resolve(folder.root, file.replaceAll("\\", "/"));
    if (fileKind(file) === "variables" && statSync(value, { throwIfNoEntry: false })?.isFile())
      return [{ option: "var-file", value } as const];
    // Such a file often holds secrets, and is left out of git.
    console.error(
      `${file} is missing or is no variable file, so the environment "${name}" is shown without its values.`,
    );
    return [];
  });
  return {
    layout,
    arrangement,
    inputs: { variables: [...files, ...variables], mockFiles, workspace, assumptions },
  };
}
