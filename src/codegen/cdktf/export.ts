import { stringValue } from "../../hcl/literal";
import { blocksOf, valueAt } from "../../hcl/path";
import type { Asset } from "../../io/assets";
import type { SchemaRequest, SchemaStore } from "../../schema/store";
import type { PackId } from "../../schema/types";
import { isVersion } from "../../schema/versions";
import { memoize } from "../../terraform/cache";
import { fileKind } from "../../terraform/file-kinds";
import { dirOf, joinPath } from "../../terraform/paths";
import { requirementsOf } from "../../terraform/providers/requirements";
import type { Block, Module, Project } from "../../terraform/types";
import { type Bundle, textAsset } from "../bundle";
import { type ExportProblem, problemText } from "../problems";
import { type WithheldFile, withheldFiles } from "../withheld";
import { resolveFrom } from "./backend";
import { type ModuleWithSchemas, stackRequests } from "./bindings";
import { FILES_DIR, printProgram } from "./program";
import { projectFiles } from "./project-files";
import { type Relocated, relocate } from "./relocate";
import { exportedPath } from "./rewrite-paths";
import { type Translation, translate } from "./sections";
import type { Framework } from "./targets";

/** From `cdktf.out/stacks/<name>` to the project's folder. */
const TO_PROJECT = "../../..";

export interface ExportRequest {
  readonly project: Project;
  readonly dir: string;
  readonly target: Framework;
  /** The name of the module's folder, which the stack takes. */
  readonly name: string;
  /** With all that `exportRequests` asks for. */
  readonly schemas: SchemaStore;
  /** The files that the configuration reads. */
  readonly assets: ReadonlyMap<string, Asset>;
  /** The path from the exported project's folder to the module's, where local state lies. By default they are the same folder. */
  readonly moduleFolder?: string;
}

export interface Exported {
  readonly files: Bundle;
  readonly program: string;
  readonly translation: Translation;
  /** What is not carried over, in the order of files and lines. */
  readonly problems: readonly ExportProblem[];
  /** What is carried over, and may still need the user's attention. */
  readonly warnings: readonly ExportProblem[];
  readonly withheld: readonly WithheldFile[];
}

function stackNameOf(name: string): string {
  return name.replace(/[^\w.-]+/g, "-").replace(/^[.-]+|-+$/g, "") || "main";
}

/** Terraform loads these beside the synthesized JSON. */
function keptFiles(kept: readonly Block[]): [string, string][] {
  const text = ({ kind, segment, syntax }: Block): string => {
    const source = segment.text.slice(syntax.start, syntax.end);
    return kind === "local" ? `locals {\n  ${source}\n}\n` : `${source}\n`;
  };
  return [false, true].flatMap((override): [string, string][] => {
    const blocks = kept.filter((block) => block.override === override);
    return blocks.length > 0
      ? [[override ? "kept_override.tf" : "kept.tf", blocks.map(text).join("\n")]]
      : [];
  });
}

function asAssets(texts: readonly (readonly [string, string])[]): [string, Asset][] {
  return texts.map(([path, text]) => [path, textAsset(text)]);
}

/** The files to copy, which are everything but the module's own configuration. */
function copiedFiles({ project, assets }: Relocated, kept: readonly Block[]): [string, Asset][] {
  const others = [...project.files].filter(
    ([path]) => dirOf(path) !== "" || fileKind(path) !== "configuration",
  );
  return [...assets, ...asAssets([...others, ...keptFiles(kept)])].map(([path, asset]) => [
    `${FILES_DIR}/${path}`,
    asset,
  ]);
}

/** By file and line, and each sentence once for a line. */
function inOrder(problems: readonly ExportProblem[]): ExportProblem[] {
  return [...new Map(problems.map((problem) => [problemText(problem), problem])).values()].sort((a, b) =>
    a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1,
  );
}

/** The path of the state from the module's folder, if it is local. */
function localStatePath({ blocks }: Module): string | undefined {
  const bodies = blocks.filter((block) => block.kind === "terraform").map((block) => block.body);
  const backend = bodies.flatMap((body) => [...blocksOf(body, "backend"), ...blocksOf(body, "cloud")]).at(-1);
  if (backend && backend.labels[0]?.value !== "local") return undefined;
  const path = backend && valueAt(backend.body, ["path"]);
  return path && stringValue(path) === undefined
    ? "<the backend's path>"
    : stringValue(path) || "terraform.tfstate";
}

/** The classes must be those of the schema in use. Where its version is not known, the constraint is the next best. */
function bindingsRequest(module: Module, name: string, { source, version }: PackId): string {
  const wanted = isVersion(version) ? version : requirementsOf(module).get(name)?.constraint;
  return wanted ? `${source}@${wanted}` : source;
}

const asRootProject = memoize((project: Project) =>
  memoize(
    ({ dir }: Module) => relocate({ project, dir, assets: new Map(), moduleDir: TO_PROJECT }, true).project,
  ),
);

/** The schemas that an export still needs. Without its caller's constraints, a called module may get other versions. */
export function exportRequests({ project, module, schemas }: ModuleWithSchemas): SchemaRequest[] {
  const alone = module.dir === "" ? project : asRootProject(project)(module);
  return stackRequests({ project: alone, module: alone.module(""), schemas });
}

export function exportCdktf(request: ExportRequest): Exported {
  const { dir, target, schemas, assets, moduleFolder = "" } = request;
  const stackName = stackNameOf(request.name);
  const moduleDir = resolveFrom(TO_PROJECT, moduleFolder);
  const moved = relocate({ project: request.project, dir, assets, moduleDir }, stackName === request.name);
  const { project } = moved;
  const module = project.module("");
  const translation = translate({ target, project, module, schemas, moduleDir, declared: new Map() });

  const copied = copiedFiles(moved, translation.kept);
  // The user may be told to put a file or a module there, so the folder must exist, and be copied at synthesis.
  const needsFolder = moved.problems.length > 0 || [...assets.values()].some(({ withheld }) => withheld);
  if (copied.length === 0 && needsFolder) copied.push([`${FILES_DIR}/.gitkeep`, textAsset("")]);
  const hasFiles = copied.length > 0;
  const program = printProgram(translation, { target, stackName, hasFiles });
  const inProject = (problem: ExportProblem): ExportProblem => ({
    ...problem,
    file: joinPath(dir, problem.file),
  });
  const problems = inOrder([...moved.problems, ...translation.problems.map(inProject)]);
  const warnings = inOrder([...moved.warnings, ...translation.warnings.map(inProject)]);
  const withheld = withheldFiles(
    request.project,
    [dir],
    assets,
    (path) => `${FILES_DIR}/${exportedPath({ dir }, path)}`,
  );
  const state = localStatePath(module);
  const own = projectFiles({
    target,
    stackName,
    hasFiles,
    problems,
    warnings: [...withheld, ...warnings],
    providers: [...translation.packs].map(([name, pack]) => bindingsRequest(module, name, pack)),
    opentofu: module.dialect === "opentofu",
    statePath: state && resolveFrom(moduleFolder, state),
  });
  const written = asAssets([["main.ts", program], ...own]);
  return { files: new Map([...written, ...copied]), program, translation, problems, warnings, withheld };
}
