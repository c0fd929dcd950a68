import { previewJson } from "../codegen/preview/json";
import { previewTree } from "../codegen/preview/tree";
import { printable } from "../codegen/printable";
import { syntaxErrorsIn, syntaxErrorTexts } from "../codegen/problems";
import { encodingWarning } from "../io/encoding";
import { InputError } from "../io/input-error";
import { automaticFilesOf, isAutomaticFile, variableFileOf } from "../terraform/eval/variable-files";
import { fileKind } from "../terraform/file-kinds";
import { moduleTree } from "../terraform/module-tree";
import type { Contents } from "../terraform/preview/contents";
import { Preview } from "../terraform/preview/preview";
import type { ModuleInstance } from "../terraform/preview/types";
import { loadSchemas } from "../terraform/providers/lookup";
import { describePath } from "../terraform/values/convert";
import type { ExitStatus, PreviewOptions } from "./commands";
import { type FolderContents, readProject } from "./folder/read-project";
import { previewInputs } from "./folder/preview-inputs";
import { schemaSource } from "./schemas";

/** What keeps the configuration, or its inputs, from being read as they were meant. */
function errorsOf(top: ModuleInstance): string[] {
  const { project, variables = [] } = top.context.inputs;
  const root = project.module("");
  const given = variables.flatMap((variable) => (variable.kind === "file" ? [variable.path] : []));
  const syntaxErrors = [
    ...moduleTree(project, root).flatMap((module) => syntaxErrorsIn(project, module)),
    ...[...automaticFilesOf(root), ...given].flatMap((path) =>
      syntaxErrorTexts(project, path, variableFileOf(project, path).errors),
    ),
  ];
  const wrongValues = root.blocks.flatMap(({ kind, address }) => {
    const { problem } = kind === "variable" ? top.valueOf(address) : {};
    if (problem?.kind !== "mismatch") return [];
    return [`The value of ${describePath(address, problem.mismatch.path)} ${problem.mismatch.reason}.`];
  });
  return [...syntaxErrors, ...wrongValues];
}

function unreadableInputs({ unreadable }: FolderContents): FolderContents["unreadable"] {
  return unreadable.filter(({ path }) => fileKind(path) !== "variables" || isAutomaticFile(path));
}

/** Errors are named on standard error, and make the status 1. */
export function reportErrors(folder: FolderContents, { modules: [top], unexpanded }: Contents): ExitStatus {
  const errors = [
    ...unreadableInputs(folder).map(({ reason }) => reason),
    ...(top ? errorsOf(top) : []),
    ...unexpanded.flatMap(({ cause, address, reason }) =>
      cause === "invalid" ? `${address}: ${reason}` : [],
    ),
  ];
  for (const [path, text] of top?.context.inputs.project.files ?? []) {
    const warning = encodingWarning(path, text);
    if (warning) console.error(warning);
  }
  for (const error of errors) console.error(printable(error));
  return errors.length > 0 ? 1 : 0;
}

/** Prints all that can be worked out, and then the errors. */
export async function withPreview(
  options: Omit<PreviewOptions, "json">,
  print: (preview: Preview) => void | Promise<void>,
  folder: FolderContents = readProject(options.dir),
): Promise<ExitStatus> {
  const inputs = previewInputs(folder, options);
  if (inputs.project.module("").files.length === 0 && unreadableInputs(folder).length === 0)
    throw new InputError(`There are no Terraform files in ${options.dir}.`);
  const schemas = await loadSchemas(await schemaSource(options.schemaFiles, options.dir), inputs.project, "");
  const preview = new Preview({ ...inputs, schemas }, "once");
  const contents = preview.contents();
  await print(preview);
  return reportErrors(folder, contents);
}

export function runPreview(options: PreviewOptions): Promise<ExitStatus> {
  return withPreview(options, (preview) =>
    console.log(
      options.json ? JSON.stringify(previewJson(preview.contents()), null, 2) : previewTree(preview.root),
    ),
  );
}
