/** `graph --view repository`. */
import { checkConfiguration } from "../checks/check-configuration";
import { type ProblemCount, problemCounts } from "../checks/problem-counts";
import { repositoryJson } from "../codegen/graph/repository";
import { syntaxErrorsIn } from "../codegen/problems";
import { repositoryContent } from "../diagram/repository/content";
import { repositoryPicture } from "../diagram/repository/picture";
import { InputError } from "../io/input-error";
import { NO_SCHEMAS } from "../schema/store";
import { Preview } from "../terraform/preview/preview";
import type { PreviewInputs } from "../terraform/preview/types";
import { loadUntilDone, missingSchemasUnder } from "../terraform/providers/lookup";
import { foldersToCheck, type Repository, repositoryOf } from "../terraform/repository/repository";
import type { ExitStatus, GraphOptions } from "./commands";
import { previewInputs } from "./folder/preview-inputs";
import { type FolderContents, readProject } from "./folder/read-project";
import { writeOutput } from "./output";
import { pictureFile } from "./picture-file";
import { schemaSource } from "./schemas";

async function countProblems(
  repository: Repository,
  { unreadable, missingDirs }: FolderContents,
  inputs: Omit<PreviewInputs, "schemas">,
  schemaFiles: GraphOptions["schemaFiles"],
): Promise<Map<string, ProblemCount>> {
  const { project } = inputs;
  const roots = foldersToCheck(repository).map((dir) => project.module(dir));
  const schemas = await loadUntilDone(await schemaSource(schemaFiles), NO_SCHEMAS, (known) =>
    roots.flatMap((root) => missingSchemasUnder(project, root, known)),
  );
  const byRoot = roots.map((root) => {
    const preview = new Preview({ ...inputs, schemas, dir: root.dir, assumesWorkspace: true });
    const { diagnostics } = checkConfiguration({ project, root, schemas, unreadable, missingDirs, preview });
    return [root.dir, diagnostics] as const;
  });
  return problemCounts(project, byRoot);
}

/** Every root is given the same inputs. As for the other views, only what can't be read makes the status 1. */
export async function printRepository(options: GraphOptions): Promise<ExitStatus> {
  const folder = readProject(options.dir, { wholeTree: true });
  const inputs = previewInputs(folder, options);
  const { project } = inputs;
  if (project.dirs().length === 0 && folder.unreadable.length === 0)
    throw new InputError(`There are no Terraform files in or below ${options.dir}.`);
  const repository = repositoryOf(project, inputs);
  const problems = await countProblems(repository, folder, inputs, options.schemaFiles);
  const content = repositoryContent(repository, problems);
  writeOutput(
    options.format === "json"
      ? repositoryJson(repository, content, problems)
      : await pictureFile(repositoryPicture(content), options.format, options.theme),
    options.out,
  );
  const errors = [
    ...folder.unreadable.map(({ reason }) => reason),
    ...project.dirs().flatMap((dir) => syntaxErrorsIn(project, project.module(dir))),
  ];
  for (const error of errors) console.error(error);
  return errors.length > 0 ? 1 : 0;
}
