import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Bundle } from "../codegen/bundle";
import { exportRequests } from "../codegen/cdktf/bindings";
import { type Exported, exportCdktf } from "../codegen/cdktf/export";
import { errorsIn } from "../codegen/gaps";
import { copiesFiles, FILES_DIR } from "../codegen/cdktf/program";
import { TARGETS } from "../codegen/cdktf/targets";
import { checkModule } from "../model/checks/check-module";
import { InputError } from "../model/input/input-error";
import { openProject } from "../model/project";
import { loadUntilDone } from "../model/providers/lookup";
import { counted } from "../model/wording";
import { NO_SCHEMAS } from "../schema/store";
import type { ExitStatus, ExportOptions } from "./commands";
import { readAssets } from "./folder/read-assets";
import { readProject } from "./folder/read-project";
import { schemaSource } from "./schemas";
import { causeOf, errorCode } from "./system-error";

/** The real path of a folder that need not exist yet. */
function realPlace(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPlace(dirname(path)), basename(path));
}

function requireRoom(out: string, force: boolean): void {
  try {
    if (readdirSync(out).length === 0 || force) return;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return;
    throw new InputError(`Can't export to ${out}: ${causeOf(error)}.`);
  }
  throw new InputError(`${out} already has files. Choose another folder, or give --force to overwrite them.`);
}

function writeBundle(out: string, files: Bundle): void {
  const program = join(out, "main.ts");
  try {
    // What an earlier export copied would otherwise stay part of the stack.
    if (existsSync(program) && copiesFiles(readFileSync(program, "utf8")))
      rmSync(join(out, FILES_DIR), { recursive: true, force: true });
    for (const [path, { bytes, executable }] of files) {
      const file = join(out, path);
      mkdirSync(dirname(file), { recursive: true });
      // A link in its place must not lead the write somewhere else.
      rmSync(file, { force: true });
      writeFileSync(file, bytes, { mode: executable ? 0o777 : 0o666 });
    }
  } catch (error) {
    throw new InputError(`Can't export to ${out}: ${causeOf(error)}.`);
  }
}

export interface FolderExport extends Exported {
  /** One line for each error, and for each thing that was not carried over. */
  readonly problems: readonly string[];
}

export async function exportFolder({
  dir,
  to,
  out,
  force,
  schemaFiles,
}: ExportOptions): Promise<FolderExport> {
  const { root, files, unreadable } = readProject(dir);
  const project = openProject(files);
  if (project.module("").files.length === 0 && unreadable.length === 0)
    throw new InputError(`${dir} has no Terraform files to export.`);
  requireRoom(out, force);
  const place = realPlace(resolve(out));
  const within = (path: string, folder: string): boolean => `${path}${sep}`.startsWith(folder + sep);
  if (place === root || within(root, join(place, FILES_DIR)))
    throw new InputError(`An export to ${out} would overwrite the module itself. Choose another folder.`);
  const schemas = await loadUntilDone(await schemaSource(schemaFiles), NO_SCHEMAS, (known) =>
    exportRequests({ project, module: project.module(""), schemas: known }),
  );
  const exported = exportCdktf({
    project,
    dir: "",
    target: to,
    name: basename(root),
    schemas,
    assets: readAssets(root, project, { allows: (real) => within(root, place) || !within(real, place) }),
    moduleFolder: relative(place, root).replaceAll(sep, "/"),
  });
  writeBundle(out, exported.files);
  const module = project.module("");
  const errors = errorsIn(project, checkModule({ project, module, schemas }));
  // A syntax error is both an error and the reason for leaving something out.
  const places = new Set(exported.gaps.map(({ file, line }) => `${file}:${line}`));
  const problems = [...errors.filter(({ file, line }) => !places.has(`${file}:${line}`)), ...exported.gaps];
  const lines = problems.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  return { ...exported, problems: [...unreadable.map(({ reason }) => reason), ...lines] };
}

export async function runExport(options: ExportOptions): Promise<ExitStatus> {
  const { problems } = await exportFolder(options);
  for (const problem of problems) console.error(problem);
  const summary = `Wrote a ${TARGETS[options.to].title} project to ${options.out}`;
  const next =
    problems.length === 0
      ? "Its README.md says how to run it."
      : `See the ${counted(problems.length, "problem")} above.`;
  console.log(`${summary}. ${next}`);
  return problems.length === 0 ? 0 : 1;
}
