import { basename, join } from "node:path";
import { realFolder, textsOf } from "../../src/cli/folder/read-project";
import { scanFolder } from "../../src/cli/folder/scan";
import { packsOnDisk } from "../../src/cli/schemas";
import type { EditContext } from "../../src/edit/operations/types";
import { NO_SCHEMAS } from "../../src/schema/store";
import { openProject } from "../../src/terraform/project";
import { loadSchemas } from "../../src/terraform/providers/lookup";
import type { Module, Project } from "../../src/terraform/types";

export interface CorpusModule {
  /** The tree's name and the folder within it, for reports. */
  readonly label: string;
  /** The tree's real path. The module's folder is `module.dir` below it. */
  readonly root: string;
  readonly project: Project;
  readonly module: Module;
}

/** Every module folder in some trees of Terraform. */
export function* modulesUnder(trees: readonly string[]): Generator<CorpusModule> {
  for (const tree of trees) {
    const root = realFolder(tree);
    const project = openProject(textsOf(scanFolder(root, { wholeTree: true })));
    for (const dir of project.dirs().filter((each) => !each.startsWith("../"))) {
      yield { label: join(basename(root), dir), root, project, module: project.module(dir) };
    }
  }
}

/** The folders named on the command line. Without any, it says how to call the script, and exits. */
export function treesFromArguments(
  usage: string,
  names: readonly string[] = process.argv.slice(2),
): readonly string[] {
  if (names.length > 0) return names;
  console.error(`Usage: ${usage}`);
  return process.exit(2);
}

const source = packsOnDisk();
let schemas = NO_SCHEMAS;

/** An operation's context for a module, with its schemas loaded. */
export async function contextFor({
  project,
  module,
}: Pick<CorpusModule, "project" | "module">): Promise<EditContext> {
  schemas = await loadSchemas(source, project, module.dir, schemas);
  return { document: { files: project.files, layouts: new Map() }, project, module, schemas };
}

export function percent(part: number, whole: number): string {
  return `${(whole === 0 ? 0 : (100 * part) / whole).toFixed(1)}%`;
}
