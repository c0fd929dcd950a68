import { basename, relative, sep } from "node:path";
import { checkConfiguration } from "../checks/check-configuration";
import { type Exported, exportCdktf, exportRequests } from "../codegen/cdktf/export";
import { TARGETS } from "../codegen/cdktf/targets";
import { errorsIn, invalidInputsIn, problemText } from "../codegen/problems";
import { InputError } from "../io/input-error";
import { NO_SCHEMAS } from "../schema/store";
import { loadUntilDone, missingSchemasUnder } from "../terraform/providers/lookup";
import { counted } from "../terraform/wording";
import type { ExitStatus, ExportOptions } from "./commands";
import { checkOutputFolder, writeExport } from "./export-folder";
import { pendingMoveWarnings, readExportedAssets, readExportedProject } from "./export-input";
import { schemaSource } from "./schemas";

export interface FolderExport extends Exported {
  /** One line for each error, for each thing that was not carried over, and for each file that is left over. */
  readonly problemLines: readonly string[];
  readonly warningLines: readonly string[];
}

export async function exportFolder(options: ExportOptions): Promise<FolderExport> {
  const { dir, to, out, force, schemaFiles } = options;
  const { root, project, unreadable, missingDirs } = readExportedProject(dir);
  const module = project.module("");
  if (module.files.length === 0 && unreadable.length === 0)
    throw new InputError(`${dir} has no Terraform files to export.`);
  const place = checkOutputFolder(out, root, force);
  const schemas = await loadUntilDone(await schemaSource(schemaFiles, dir), NO_SCHEMAS, (known) => [
    ...exportRequests({ project, module, schemas: known }),
    ...missingSchemasUnder(project, module, known),
  ]);
  const { assets, warning } = readExportedAssets(root, project, place);
  const exported = exportCdktf({
    project,
    dir: "",
    target: to,
    name: basename(root),
    schemas,
    assets,
    moduleFolder: relative(place, root).replaceAll(sep, "/"),
  });
  const leftovers = writeExport(out, exported.files);
  const { diagnostics } = checkConfiguration({ project, root: module, schemas, unreadable, missingDirs });
  // A syntax error is both an error and the reason for leaving something out.
  const places = new Set(exported.problems.map(({ file, line }) => `${file}:${line}`));
  const errors = errorsIn(project, diagnostics).filter(({ file, line }) => !places.has(`${file}:${line}`));
  const lines = [...errors, ...exported.problems].map(problemText);
  const warningLines = [
    ...pendingMoveWarnings(root, project),
    ...invalidInputsIn(project, diagnostics),
    ...exported.withheld,
    ...exported.warnings,
  ].map((each) => problemText({ ...each, message: `Warning: ${each.message}` }));
  return {
    ...exported,
    problemLines: [...unreadable.map(({ reason }) => reason), ...lines, ...leftovers],
    warningLines: warning === undefined ? warningLines : [...warningLines, `Warning: ${warning}`],
  };
}

export async function runExport(options: ExportOptions): Promise<ExitStatus> {
  const { problemLines, warningLines } = await exportFolder(options);
  for (const line of [...warningLines, ...problemLines]) console.error(line);
  const summary = `Wrote a ${TARGETS[options.to].title} project to ${options.out}`;
  const next =
    problemLines.length === 0
      ? "Its README.md says how to run it."
      : `See the ${counted(problemLines.length, "problem")} above.`;
  console.log(`${summary}. ${next}`);
  return problemLines.length === 0 ? 0 : 1;
}
