import { syntaxErrorsIn } from "../codegen/problems";
import { toDot } from "../codegen/graph/dot";
import { type Graph, graphOf } from "../codegen/graph/graph";
import { toMermaid } from "../codegen/graph/mermaid";
import { InputError } from "../io/input-error";
import { dirOf } from "../terraform/paths";
import { openProject } from "../terraform/project";
import type { ExitStatus, GraphOptions } from "./commands";
import { readProject } from "./folder/read-project";
import { checkOut, writeOutput } from "./output";

const PRINTERS: Record<"json" | "dot" | "mermaid", (graph: Graph) => string> = {
  json: (graph) => `${JSON.stringify(graph, null, 2)}\n`,
  dot: toDot,
  mermaid: toMermaid,
};

/** Prints all that can be read. Files that can't are named on standard error, and make the status 1. */
function printBlocks({ dir, out }: GraphOptions, format: keyof typeof PRINTERS): ExitStatus {
  const { files, unreadable } = readProject(dir);
  const project = openProject(files);
  const module = project.module("");
  const problems = unreadable.filter(({ path }) => dirOf(path) === "").map(({ reason }) => reason);
  if (module.files.length === 0 && problems.length === 0)
    throw new InputError(`There are no Terraform files in ${dir}.`);
  problems.push(...syntaxErrorsIn(project, module));
  writeOutput(PRINTERS[format](graphOf(module)), out);
  for (const problem of problems) console.error(problem);
  return problems.length > 0 ? 1 : 0;
}

/** The evaluator, the tables and the layout are loaded only for a view, so that the plain graph starts quickly. */
export async function runGraph(options: GraphOptions): Promise<ExitStatus> {
  const { out, view, format } = options;
  checkOut(out, format);
  if (view === "architecture") return (await import("./graph-views")).printArchitecture(options);
  if (view === "repository") return (await import("./graph-repository")).printRepository(options);
  if (format === "json" || format === "dot" || (format === "mermaid" && !view))
    return printBlocks(options, format);
  return (await import("./graph-views")).drawBlocks(options, format);
}
