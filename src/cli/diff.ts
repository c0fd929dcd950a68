/** `groundplan diff`: what would change, by a git ref, a real plan or a state. */
import { existsSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { InputError } from "../io/input-error";
import type { SchemaSource } from "../schema/types";
import { comparePreviews, compareWithState } from "../terraform/changes/compare";
import type { Comparison } from "../terraform/changes/types";
import { isDestructive } from "../terraform/changes/wording";
import { fileKind } from "../terraform/file-kinds";
import type { Contents } from "../terraform/preview/contents";
import { Preview } from "../terraform/preview/preview";
import type { PreviewInputs } from "../terraform/preview/types";
import { openProject } from "../terraform/project";
import { loadSchemas } from "../terraform/providers/lookup";
import { counted } from "../terraform/wording";
import type { DiffOptions, ExitStatus } from "./commands";
import { boundaryOf } from "./folder/boundary";
import { nearestExisting } from "./folder/data-dir";
import { previewInputs } from "./folder/preview-inputs";
import { type FolderContents, readProject, realFolder } from "./folder/read-project";
import { checkOut, writeOutput } from "./output";
import { reportErrors } from "./preview";
import { schemaSource } from "./schemas";

interface Compared {
  readonly comparison: Comparison;
  /** What the code builds, where the comparison doesn't say. */
  readonly code?: Contents | undefined;
  /** The folder whose errors count. */
  readonly folder?: FolderContents;
}

async function currentInputs(
  folder: FolderContents,
  options: DiffOptions,
  source: SchemaSource,
): Promise<PreviewInputs> {
  const inputs = previewInputs(folder, options);
  return { ...inputs, schemas: await loadSchemas(source, inputs.project, "") };
}

function hasCode({ project }: Pick<PreviewInputs, "project">): boolean {
  return project.module("").files.length > 0;
}

/** A folder that a change deletes is empty now, and may still be in the commit. */
function readOrDeleted(dir: string): FolderContents {
  if (existsSync(dir)) return readProject(dir);
  const nearest = nearestExisting(resolve(dir));
  const parent = realFolder(nearest);
  if (!existsSync(join(boundaryOf(parent), ".git"))) return readProject(dir);
  return { root: join(parent, relative(nearest, dir)), files: new Map(), unreadable: [], missingDirs: [] };
}

async function compareWithRef(options: DiffOptions, ref: string, source: SchemaSource): Promise<Compared> {
  const { ProjectRevision } = await import("./git/revision");
  const folder = readOrDeleted(options.dir);
  const after = await currentInputs(folder, options, source);
  const revision = new ProjectRevision(folder.root, ref, after.project.files, false);
  const files = new Map(revision.files);
  // A variable file that is named, and is newer than the commit, serves both sides.
  const newer = (after.variables ?? []).flatMap((given) =>
    given.kind === "file" && !files.has(given.path) ? given.path : [],
  );
  for (const path of newer) files.set(path, after.project.files.get(path) ?? "");
  const project = openProject(files, after.project);
  const isEmpty = !hasCode(after) && folder.unreadable.length === 0;
  if (isEmpty && !hasCode({ project }))
    throw new InputError(`There are no Terraform files in ${realFolder(options.dir)}.`);
  const schemas = await loadSchemas(source, project, "", after.schemas);
  const comparison = comparePreviews(
    { ...after, project, schemas, files: after.files && revision.otherFiles(after.files) },
    after,
  );
  const notes = [
    ...comparison.notes,
    ...(hasCode({ project })
      ? newer.map(
          (path) =>
            `${path} can't be read from ${ref}, so both sides use its present values, and a change in them doesn't show.`,
        )
      : [`The folder has no Terraform files in ${ref}, so everything counts as new.`]),
    ...(isEmpty
      ? [
          "The folder has no Terraform files now, so everything counts as destroyed. The objects stay until a plan that destroys them is applied.",
        ]
      : []),
    ...revision.unreadable.map(({ reason }) => `Before the change: ${reason}`),
    ...folder.unreadable.flatMap(({ path, reason }) => (fileKind(path) === "configuration" ? reason : [])),
  ];
  return { comparison: { ...comparison, notes }, folder };
}

async function compareWithFile(options: DiffOptions, source: SchemaSource): Promise<Compared> {
  const { kind, name } = options.baseline;
  const [{ readPlanOrState }, { planBytes }] = await Promise.all([
    import("../io/plans/read"),
    import("./plan-file"),
  ]);
  const label = name === "-" ? "Standard input" : name;
  const read = await readPlanOrState(label, await planBytes(name, options.dir), source);
  if (read.kind !== kind)
    throw new InputError(`${label} is a ${read.kind}, not a ${kind}. Pass it with --${read.kind}.`);
  if (read.kind === "plan" && ["json", "text"].includes(options.format))
    return { comparison: read.comparison };
  const folder = readProject(options.dir);
  const inputs = await currentInputs(folder, options, source);
  if (read.kind === "plan")
    return { comparison: read.comparison, code: new Preview(inputs, "once").contents() };
  if (!hasCode(inputs) && folder.unreadable.length === 0)
    throw new InputError(`There are no Terraform files in ${options.dir}.`);
  return { comparison: compareWithState(read.state, inputs), folder };
}

async function print({ comparison, code }: Compared, options: DiffOptions): Promise<string | Uint8Array> {
  const { format, baseline, theme } = options;
  if (format === "json")
    return `${JSON.stringify((await import("../codegen/changes/json")).changesJson(comparison), null, 2)}\n`;
  if (format === "svg" || format === "png")
    return (await import("./diff-picture")).drawChanges(comparison, code, options.dir, format, theme);
  const { reportOf } = await import("../codegen/changes/report");
  const report = reportOf(
    comparison,
    baseline.kind === "ref"
      ? baseline.name
      : baseline.name === "-"
        ? `the ${baseline.kind} on standard input`
        : basename(baseline.name),
    code,
  );
  return format === "text"
    ? (await import("../codegen/changes/text")).changesText(report)
    : (await import("../codegen/changes/markdown")).changesMarkdown(report);
}

export async function runDiff(options: DiffOptions): Promise<ExitStatus> {
  const { baseline, out, format, failOn } = options;
  checkOut(out, format);
  const places = baseline.kind === "ref" ? [] : [resolve(baseline.name), resolve(options.dir, baseline.name)];
  if (out !== undefined && places.includes(resolve(out)))
    throw new InputError(
      `--out ${out} would overwrite the ${baseline.kind} that is read. Choose another name.`,
    );
  const source = await schemaSource(options.schemaFiles, options.dir, { replacements: true });
  const compared = await (baseline.kind === "ref"
    ? compareWithRef(options, baseline.name, source)
    : compareWithFile(options, source));
  writeOutput(await print(compared, options), out);
  const { comparison, folder } = compared;
  const status = folder && comparison.after ? reportErrors(folder, comparison.after) : 0;
  if (comparison.failed)
    console.error(
      `${baseline.name === "-" ? "Standard input" : baseline.name} is a plan that ended with an error.`,
    );
  const destroyed = failOn === "destroy" ? comparison.changes.filter(isDestructive) : [];
  if (destroyed.length === 0) return comparison.failed ? 1 : status;
  const verb = destroyed.some(({ uncertain }) => uncertain) ? "would or may" : "would";
  console.error(
    `--fail-on destroy: ${counted(destroyed.length, "object")} ${verb} be destroyed or replaced.`,
  );
  return 1;
}
