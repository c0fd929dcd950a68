import { cp } from "node:fs/promises";
import { join } from "node:path";
import { checkConfiguration } from "../../../src/checks/check-configuration";
import type { Diagnostic } from "../../../src/checks/diagnostics/diagnostic";
import { indexLines } from "../../../src/hcl/lines";
import { pushTo } from "../../../src/terraform/cache";
import { moduleTree } from "../../../src/terraform/module-tree";
import { dirOf, joinPath } from "../../../src/terraform/paths";
import { type CorpusModule, contextFor, modulesUnder } from "../../sweep/corpus";
import { init, type TerraformDiagnostic, validate, withFiles } from "../../toolchain/terraform";
import { judgeAlone } from "./isolate";

export interface FolderFigures {
  readonly folders: number;
  readonly warnings: number;
  /** How many errors there are of each kind. */
  readonly counts: ReadonlyMap<string, number>;
  readonly faultyFolders: number;
  /** Those that Terraform was asked about. */
  readonly errors: readonly JudgedError[];
}

interface JudgedError {
  readonly kind: string;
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

interface FoundError {
  /** The root module under which it was found. */
  readonly entry: CorpusModule;
  readonly error: Diagnostic;
  /** All the errors under that root. */
  readonly others: readonly Diagnostic[];
}

/** One code can cover several of Terraform's errors, which the summary tells apart. */
function kindOf({ code, summary }: Diagnostic): string {
  return `${code} (${summary})`;
}

function placeOf({ entry, error }: FoundError): string {
  const { line } = indexLines(entry.project.files.get(error.file) ?? "").positionAt(error.span.start);
  return `${error.file}:${line}`;
}

async function judge(found: FoundError, inFolder: readonly TerraformDiagnostic[]): Promise<JudgedError> {
  const { entry, error, others } = found;
  const place = placeOf(found);
  const inPlace = inFolder.find(
    ({ range }) => `${joinPath(entry.module.dir, range?.filename ?? "")}:${range?.start.line}` === place,
  );
  const context = { ...(await contextFor(entry)), module: entry.project.module(dirOf(error.file)) };
  const theirs = inPlace ?? (await judgeAlone(context, others, error));
  const confirmed = theirs && (inPlace ? "in place" : "alone");
  return { kind: kindOf(error), place, detail: error.detail, confirmed, theirs: theirs?.summary };
}

/** Evenly spaced, so that a sample takes in many folders. */
function sampleOf<Item>(items: readonly Item[], size: number): readonly Item[] {
  const step = Math.max(1, items.length / size);
  return items.filter((_, i) => Math.floor(i / step) !== Math.floor((i - 1) / step));
}

/** Checks every module folder in some trees as a root, and asks Terraform about up to `perKind` errors of each kind. */
export async function compareFolders(trees: readonly string[], perKind = Infinity): Promise<FolderFigures> {
  const byKind = new Map<string, FoundError[]>();
  const seen = new Set<string>();
  let [folders, faultyFolders, warnings] = [0, 0, 0];
  for (const entry of modulesUnder(trees)) {
    const { project, module: root, schemas } = await contextFor(entry);
    const { diagnostics } = checkConfiguration({ project, root, schemas });
    const others = diagnostics.filter(({ severity }) => severity === "error");
    folders++;
    if (others.length > 0) faultyFolders++;
    for (const error of diagnostics) {
      // A module's problems show under each root that calls it.
      const key = [entry.root, error.file, error.span.start, error.code, error.severity].join(" ");
      if (seen.has(key)) continue;
      seen.add(key);
      if (error.severity === "error") pushTo(byKind, kindOf(error), { entry, error, others });
      else warnings++;
    }
  }
  const byFolder = new Map<CorpusModule, FoundError[]>();
  for (const found of [...byKind.values()].flatMap((all) => sampleOf(all, perKind)))
    pushTo(byFolder, found.entry, found);
  const errors: JudgedError[] = [];
  for (const [entry, sample] of byFolder) {
    const inFolder = await terraformErrors(entry);
    for (const found of sample) errors.push(await judge(found, inFolder));
  }
  const counts = new Map([...byKind].map(([kind, all]) => [kind, all.length]));
  return { folders, faultyFolders, warnings, counts, errors };
}

export function describeFolders({ folders, faultyFolders, warnings, counts, errors }: FolderFigures): string {
  const count = (how: JudgedError["confirmed"]): number =>
    errors.filter(({ confirmed }) => confirmed === how).length;
  const total = [...counts.values()].reduce((sum, each) => sum + each, 0);
  return [
    ...errors.map(
      ({ place, detail, confirmed, theirs }) =>
        `${place}: ${detail}\n  ${confirmed ? `Terraform, ${confirmed}: ${theirs}` : "NOT CONFIRMED"}`,
    ),
    ...[...counts].map(([kind, all]) => {
      const sample = errors.filter((error) => error.kind === kind);
      return `${kind}: ${all} errors; of ${sample.length} judged, ${sample.filter(({ confirmed }) => confirmed).length} are confirmed.`;
    }),
    `Folders: ${folders}, with ${warnings} warnings, and ${total} errors in ${faultyFolders} of them. Of ${errors.length} judged, ` +
      `Terraform confirms ${count("in place")} in place and ${count("alone")} alone; ${count(undefined)} are not confirmed.`,
  ].join("\n");
}
