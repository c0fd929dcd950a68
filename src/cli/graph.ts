import { problemAt, problemText } from "../codegen/problems";
import { toDot } from "../codegen/graph/dot";
import { type Graph, graphOf } from "../codegen/graph/graph";
import { toMermaid } from "../codegen/graph/mermaid";
import { InputError } from "../io/input-error";
import { dirOf } from "../terraform/paths";
import { openProject } from "../terraform/project";
import type { ExitStatus, GraphOptions } from "./commands";
import { readProject } from "./folder/read-project";

const PRINTERS: Record<GraphOptions["format"], (graph: Graph) => string> = {
  json: (graph) => `${JSON.stringify(graph, null, 2)}\n`,
  dot: toDot,
  mermaid: toMermaid,
};

/** Prints all that can be read. Files that can't are named on standard error, and make the status 1. */
export async function runGraph({ dir, format }: GraphOptions): Promise<ExitStatus> {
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
  process.stdout.write(PRINTERS[format](graphOf(module)));
  for (const problem of problems) console.error(problem);
  return problems.length > 0 ? 1 : 0;
}
