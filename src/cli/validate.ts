import type { ExitStatus, ValidateOptions } from "./commands";
import { readProject } from "./folder/read-project";
import { schemaSource } from "./schemas";
import { printJson } from "./validation/json";
import { countOf, type Report, validateFolder } from "./validation/report";
import { printText } from "./validation/text";

async function print(report: Report, format: ValidateOptions["format"], root: string): Promise<string> {
  if (format === "json") return printJson(report);
  if (format === "text") return printText(report, process.stdout.isTTY && process.stdout.hasColors());
  const { printGithub, printSarif } = await import("./validation/annotations");
  return (format === "sarif" ? printSarif : printGithub)(report, root);
}

export async function runValidate(options: ValidateOptions): Promise<ExitStatus> {
  const { dir, format, strict, recursive, schemaFiles, ...inputs } = options;
  const folder = readProject(dir, { wholeTree: recursive });
  const report = await validateFolder(folder, await schemaSource(schemaFiles, dir), inputs);
  console.log(await print(report, format, folder.root));
  return countOf(report, "error") > 0 || (strict && countOf(report, "warning") > 0) ? 1 : 0;
}
