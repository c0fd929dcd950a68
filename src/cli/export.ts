import { basename, relative, sep } from "node:path";
import { checkConfiguration } from "../checks/check-configuration";
import { type Exported, exportCdktf, exportRequests } from "../codegen/cdktf/export";
import { TARGETS } from "../codegen/cdktf/targets";
import { errorsIn, invalidInputsIn, problemText } from "../codegen/problems";
import { InputError } from "../io/input-error";
import { NO_SCHEMAS } from "../schema/store";
import { openProject } from "../terraform/project";
import { loadUntilDone, missingSchemasUnder } from "../terraform/providers/lookup";
import { counted } from "../terraform/wording";
import type { ExitStatus, ExportOptions } from "./commands";
import { checkOutputFolder, writeExport } from "./export-folder";
import { isInside } from "./folder/boundary";
import { readAssets } from "./folder/read-assets";
import { readProject } from "./folder/read-project";
import { schemaSource } from "./schemas";

export interface FolderExport extends Exported {
  /** One line for each error, for each thing that was not carried over, and for each file that is left over. */
  readonly problemLines: readonly string[];
}

export async function exportFolder(options: ExportOptions): Promise<FolderExport> {
  const { dir, to, out, force, schemaFiles } = options;
  const { root, files, unreadable, missingDirs } = readProject(dir);
  const project = openProject(files);
  const module = project.module("");
  if (module.files.length === 0 && unreadable.length === 0)
    throw new InputError(`${dir} has no Terraform files to export.`);
  const place = checkOutputFolder(out, root, force);
  const schemas = await loadUntilDone(await schemaSource(schemaFiles), NO_SCHEMAS, (known) => [
    ...exportRequests({ project, module, schemas: known }),
    ...missingSchemasUnder(project, module, known),
  ]);
  const exported = exportCdktf({
    project,
    dir: "",
    target: to,
    name: basename(root),
    schemas,
    // An earlier export inside the module is none of its files.
    assets: readAssets(root, project, { allows: (real) => isInside(place, root) || !isInside(place, real) }),
    moduleFolder: relative(place, root).replaceAll(sep, "/"),
  });
  const leftovers = writeExport(out, exported.files);
  const { diagnostics } = checkConfiguration({ project, root: module, schemas, unreadable, missingDirs });
  // A syntax error is both an error and the reason for leaving something out.
  const places = new Set(exported.problems.map(({ file, line }) => `${file}:${line}`));
  const errors = errorsIn(project, diagnostics).filter(({ file, line }) => !places.has(`${file}:${line}`));
  const lines = [...errors, ...exported.problems].map(problemText);
  return {
    ...exported,
    warnings: [...invalidInputsIn(project, diagnostics), ...exported.warnings],
    problemLines: [...unreadable.map(({ reason }) => reason), ...lines, ...leftovers],
  };
}

export async function runExport(options: ExportOptions): Promise<ExitStatus> {
  const { problemLines, warnings } = await exportFolder(options);
  for (const warning of warnings)
    console.error(problemText({ ...warning, message: `Warning: ${warning.message}` }));
  for (const problem of problemLines) console.error(problem);
  const summary = `Wrote a ${TARGETS[options.to].title} project to ${options.out}`;
  const next =
    problemLines.length === 0
      ? "Its README.md says how to run it."
      : `See the ${counted(problemLines.length, "problem")} above.`;
  console.log(`${summary}. ${next}`);
  return problemLines.length === 0 ? 0 : 1;
}
