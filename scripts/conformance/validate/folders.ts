import { cp } from "node:fs/promises";
import { join } from "node:path";
import { checkModule } from "../../../src/checks/check-module";
import type { Diagnostic } from "../../../src/checks/diagnostics/diagnostic";
import { indexLines } from "../../../src/hcl/lines";
import { moduleTree } from "../../../src/terraform/module-tree";
import { joinPath } from "../../../src/terraform/paths";
import { type CorpusModule, contextFor, modulesUnder } from "../../sweep/corpus";
import { init, type TerraformDiagnostic, validate, withFiles } from "../../toolchain/terraform";
import { judgeAlone } from "./isolate";

export interface FolderFigures {
  readonly folders: number;
  readonly warnings: number;
  readonly errors: readonly JudgedError[];
}

interface JudgedError {
  readonly folder: string;
  readonly place: string;
  readonly detail: string;
  /** How Terraform came to report an error on the same line: in the folder as it is, or with the error alone. */
  readonly confirmed: "in place" | "alone" | undefined;
  readonly theirs: string | undefined;
}

function needsDownload({ project, module }: CorpusModule): boolean {
  return moduleTree(project, module).some(({ blocks }) =>
    blocks.some((block) => block.kind === "module" && !project.called(block).found),
  );
}

/** Terraform's errors in a copy of the folder and its local modules, as far as it gets offline. */
function terraformErrors(entry: CorpusModule): Promise<TerraformDiagnostic[]> {
  const { root, project, module } = entry;
  return withFiles({}, async (copy) => {
    for (const { dir } of moduleTree(project, module)) {
      await cp(join(root, dir), join(copy, dir), { recursive: true, dereference: true });
    }
    const dir = join(copy, module.dir);
    // Without `init`, `validate` still reports what is wrong with the text alone.
    if (!needsDownload(entry)) await init(dir).catch(() => undefined);
    const { diagnostics } = await validate(dir);
    return diagnostics.filter(
      ({ severity, summary }) => severity === "error" && summary !== "Module not installed",
    );
  });
}

async function judge(entry: CorpusModule, ours: readonly Diagnostic[]): Promise<JudgedError[]> {
  const inPlace = new Map(
    (await terraformErrors(entry)).map((error) => [
      `${joinPath(entry.module.dir, error.range?.filename ?? "")}:${error.range?.start.line}`,
      error,
    ]),
  );
  const judged: JudgedError[] = [];
  for (const error of ours) {
    const { line } = indexLines(entry.project.files.get(error.file) ?? "").positionAt(error.span.start);
    const place = `${error.file}:${line}`;
    const theirs = inPlace.get(place) ?? (await judgeAlone(await contextFor(entry), ours, error));
    const confirmed = theirs && (inPlace.has(place) ? "in place" : "alone");
    judged.push({ folder: entry.label, place, detail: error.detail, confirmed, theirs: theirs?.summary });
  }
  return judged;
}

/** Checks every module folder in some trees, and asks Terraform about each error that we find. */
export async function compareFolders(trees: readonly string[]): Promise<FolderFigures> {
  const errors: JudgedError[] = [];
  let [folders, warnings] = [0, 0];
  for (const entry of modulesUnder(trees)) {
    const diagnostics = checkModule(await contextFor(entry));
    const ours = diagnostics.filter(({ severity }) => severity === "error");
    folders++;
    warnings += diagnostics.length - ours.length;
    if (ours.length > 0) errors.push(...(await judge(entry, ours)));
  }
  return { folders, warnings, errors };
}

export function describeFolders({ folders, warnings, errors }: FolderFigures): string {
  const count = (how: JudgedError["confirmed"]): number =>
    errors.filter(({ confirmed }) => confirmed === how).length;
  const faulty = new Set(errors.map(({ folder }) => folder));
  return [
    ...errors.map(
      ({ place, detail, confirmed, theirs }) =>
        `${place}: ${detail}\n  ${confirmed ? `Terraform, ${confirmed}: ${theirs}` : "NOT CONFIRMED"}`,
    ),
    `Folders: ${folders}, with ${warnings} warnings, and ${errors.length} errors in ${faulty.size} of them. Terraform ` +
      `confirms ${count("in place")} in place and ${count("alone")} alone; ${count(undefined)} are not confirmed.`,
  ].join("\n");
}
