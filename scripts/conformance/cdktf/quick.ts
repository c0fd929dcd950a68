// The checks that need no Terraform, for folders that can't be initialised offline too.
import { basename, join, relative } from "node:path";
import { check } from "prettier";
import { exportFolder } from "../../../src/cli/export";
import { readProject } from "../../../src/cli/folder/read-project";
import { commentLines } from "../../../src/codegen/cdktf/escape";
import type { Framework } from "../../../src/codegen/cdktf/targets";
import { openProject } from "../../../src/terraform/project";
import type { Module } from "../../../src/terraform/types";
import { differingFacts } from "./compare";
import { moduleFolders } from "./test-modules";
import { countArguments, emptyCounts, printCounts } from "./argument-counts";
import { build } from "./typescript";

/** The comments of a module whose words are not in a program. */
export function lostComments(module: Module, program: string): string[] {
  const squeeze = (text: string): string => text.replace(/\\u[\da-f]{4}|[^\p{L}\p{N}]/gu, "");
  const kept = squeeze(program);
  return module.files
    .flatMap((file) => file.syntax.segments)
    .flatMap(({ text, comments }) => comments.map(({ start, end }) => text.slice(start, end)))
    .filter((comment) => !commentLines(comment).every((line) => kept.includes(squeeze(line))));
}

export async function sweepExports(
  trees: readonly string[],
  target: Framework,
  work: string,
): Promise<boolean> {
  const counts = emptyCounts();
  const folders = [];
  for (const tree of trees) {
    for (const dir of await moduleFolders(tree)) {
      const out: string = join(work, String(folders.length));
      const { program, problemLines, translation } = await exportFolder({
        dir,
        to: target,
        out,
        force: false,
        schemaFiles: [],
      });
      const module = openProject(readProject(dir).files).module("");
      const faults = lostComments(module, program).map((comment) => `lost comment: ${comment}`);
      if (!(await check(program, { parser: "typescript" }))) faults.push("Prettier would change main.ts");
      countArguments(counts, translation);
      folders.push({ name: join(basename(tree), relative(tree, dir)), out, module, problemLines, faults });
    }
  }
  const builds = await build(
    folders.map(({ out }) => out),
    target,
  );
  for (const [index, { name, out, module, problemLines, faults }] of folders.entries()) {
    const built = builds[index];
    if (built)
      faults.push(
        ...(built.failed ? [`${built.failed}: ${built.message}`] : differingFacts(module, built.stackDir)),
      );
    for (const problem of problemLines) console.log(`reported   ${name}: ${problem}`);
    for (const fault of faults) console.log(`FAULT      ${name} (${out}): ${fault}`);
  }
  const faulty = folders.filter(({ faults }) => faults.length > 0).length;
  const reported = folders.filter(({ problemLines }) => problemLines.length > 0).length;
  console.log(
    `\n${folders.length} folders: ${faulty} with a fault, ${reported} with something that the export reported.`,
  );
  printCounts(counts);
  return faulty === 0;
}
