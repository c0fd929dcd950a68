import { cp } from "node:fs/promises";
import { join } from "node:path";
import { indexLines } from "../../../src/hcl/lines";
import { checkModule } from "../../../src/model/checks/check-module";
import type { Diagnostic } from "../../../src/model/diagnostic";
import { moduleTree } from "../../../src/model/module-tree";
import { joinPath } from "../../../src/model/paths";
import { type CorpusModule, contextFor, modulesUnder } from "../../sweep/corpus";
import { init, type TerraformDiagnostic, validate, withFiles } from "../../toolchain/terraform";

export interface FolderFigures {
  readonly folders: number;
  readonly warnings: number;
  /** One for each folder in which we report an error. */
  readonly faulty: readonly FaultyFolder[];
}

interface FaultyFolder {
  readonly label: string;
  /** `unjudged` when Terraform would have to download a module or a provider. */
  readonly verdict: "rejected" | "accepted" | "unjudged";
  /** Our errors, each marked `=` if Terraform reports one on the same line. */
  readonly errors: readonly string[];
}

const NEEDS_DOWNLOAD =
  /^(?:Module not installed|Missing required provider|Inconsistent dependency lock file)$/;

function needsDownload(entry: CorpusModule): boolean {
  const { project, module } = entry;
  return moduleTree(project, module).some(({ blocks }) =>
    blocks.some((block) => block.kind === "module" && !project.called(block).found),
  );
}

/** Terraform's errors in a copy of the folder and its local modules, if it can tell offline. */
function terraformErrors(entry: CorpusModule): Promise<TerraformDiagnostic[] | undefined> {
  const { root, project, module } = entry;
  return withFiles({}, async (copy) => {
    for (const { dir } of moduleTree(project, module)) {
      await cp(join(root, dir), join(copy, dir), { recursive: true, dereference: true });
    }
    const dir = join(copy, module.dir);
    // Without `init`, `validate` still reports what is wrong with the text alone.
    if (!needsDownload(entry)) await init(dir).catch(() => undefined);
    const { diagnostics } = await validate(dir);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const own = errors.filter(({ summary, range }) => range && !NEEDS_DOWNLOAD.test(summary));
    return own.length === 0 && errors.length > 0 ? undefined : own;
  });
}

async function judge(entry: CorpusModule, ours: readonly Diagnostic[]): Promise<FaultyFolder> {
  const theirs = await terraformErrors(entry);
  const lines = new Set(
    theirs?.map(({ range }) => `${joinPath(entry.module.dir, range?.filename ?? "")}:${range?.start.line}`),
  );
  const errors = ours.map(({ file, span, detail }) => {
    const place = `${file}:${indexLines(entry.project.files.get(file) ?? "").positionAt(span.start).line}`;
    return `${lines.has(place) ? "=" : " "} ${place}: ${detail}`;
  });
  return {
    label: entry.label,
    verdict: !theirs ? "unjudged" : theirs.length > 0 ? "rejected" : "accepted",
    errors,
  };
}

/** Checks every module folder in some trees, and asks Terraform about each in which we find an error. */
export async function compareFolders(trees: readonly string[]): Promise<FolderFigures> {
  const faulty: FaultyFolder[] = [];
  let [folders, warnings] = [0, 0];
  for (const entry of modulesUnder(trees)) {
    const diagnostics = checkModule(await contextFor(entry));
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    folders++;
    warnings += diagnostics.length - errors.length;
    if (errors.length > 0) faulty.push(await judge(entry, errors));
  }
  return { folders, warnings, faulty };
}

export function describeFolders({ folders, warnings, faulty }: FolderFigures): string {
  const count = (verdict: FaultyFolder["verdict"]): number =>
    faulty.filter((folder) => folder.verdict === verdict).length;
  const errors = faulty.flatMap((folder) => folder.errors);
  return [
    ...faulty.flatMap(({ label, verdict, errors: lines }) => [
      `${label} (${verdict})`,
      ...lines.map((line) => `  ${line}`),
    ]),
    `Folders: ${folders}, with ${warnings} warnings, and ${errors.length} errors in ${faulty.length} of them. Terraform rejects ` +
      `${count("rejected")} of those too, accepts ${count("accepted")}, and can't judge ${count("unjudged")} offline.`,
  ].join("\n");
}
