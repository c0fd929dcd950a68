import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { problemAt, problemText } from "../codegen/problems";
import { toDot } from "../codegen/graph/dot";
import { type Graph, graphOf } from "../codegen/graph/graph";
import { toMermaid } from "../codegen/graph/mermaid";
import { InputError } from "../io/input-error";
import { fileKind, isStatePath } from "../terraform/file-kinds";
import { dirOf } from "../terraform/paths";
import { openProject } from "../terraform/project";
import type { ExitStatus, GraphOptions } from "./commands";
import { readProject } from "./folder/read-project";
import { causeOf } from "./folder/system-error";

const PRINTERS: Record<GraphOptions["format"], (graph: Graph) => string> = {
  json: (graph) => `${JSON.stringify(graph, null, 2)}\n`,
  dot: toDot,
  mermaid: toMermaid,
};

function write(text: string, out: string | undefined): void {
  if (out === undefined) return void process.stdout.write(text);
  try {
    writeFileSync(out, text);
  } catch (error) {
    throw new InputError(`Can't write --out ${out}: ${causeOf(error)}.`);
  }
}

/** The evaluator and the tables are loaded only for this view, so that the plain graph starts quickly. */
async function printArchitecture(options: GraphOptions): Promise<ExitStatus> {
  const [{ withPreview }, { architectureOf }, { ARCHITECTURE_PRINTERS }] = await Promise.all([
    import("./preview"),
    import("../cloud/architecture/architecture"),
    import("../codegen/graph/architecture"),
  ]);
  return withPreview(options, (preview) =>
    write(ARCHITECTURE_PRINTERS[options.format](architectureOf(preview.contents())), options.out),
  );
}

/** Prints all that can be read. Files that can't are named on standard error, and make the status 1. */
function printBlocks({ dir, format, out }: GraphOptions): ExitStatus {
  const { files, unreadable } = readProject(dir);
  const project = openProject(files);
  const module = project.module("");
  const problems = unreadable.filter(({ path }) => dirOf(path) === "").map(({ reason }) => reason);
  if (module.files.length === 0 && problems.length === 0)
    throw new InputError(`There are no Terraform files in ${dir}.`);
  for (const { path, syntax } of module.files) {
    for (const error of syntax.errors)
      problems.push(
        problemText(problemAt(project, { file: path, span: error }, `${error.summary}. ${error.detail}`)),
      );
  }
  write(PRINTERS[format](graphOf(module)), out);
  for (const problem of problems) console.error(problem);
  return problems.length > 0 ? 1 : 0;
}

export async function runGraph(options: GraphOptions): Promise<ExitStatus> {
  const { out, view } = options;
  if (out !== undefined && (fileKind(basename(out)) || isStatePath(basename(out))))
    throw new InputError(
      `--out ${out} is the name of a file that Terraform or Groundplan reads. Choose another.`,
    );
  return view ? printArchitecture(options) : printBlocks(options);
}
