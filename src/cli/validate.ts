import type { ExitStatus, ValidateOptions } from "./commands";
import { readProject } from "./folder/read-project";
import { schemaSource } from "./schemas";
import { printJson } from "./validation/json";
import { countOf, validateFolder } from "./validation/report";
import { printText } from "./validation/text";

export async function runValidate({
  dir,
  json,
  schemaFiles,
  ...inputs
}: ValidateOptions): Promise<ExitStatus> {
  const report = await validateFolder(readProject(dir), await schemaSource(schemaFiles), inputs);
  const coloured = process.stdout.isTTY && process.stdout.hasColors();
  console.log(json ? printJson(report) : printText(report, coloured));
  return countOf(report, "error") > 0 ? 1 : 0;
}
