// The part of `npm run lint` that looks at folders, which oxlint can't: it sees one file's imports at a time.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { folderProblems } from "./folders";
import { importsOf } from "./imports";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));

const imports = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((path) => /\.tsx?$/.test(path) && !path.endsWith(".test.ts"))
  .flatMap((path) => importsOf(path.replaceAll(sep, "/"), readFileSync(join(SOURCE, path), "utf8")));

const problems = folderProblems(imports);
for (const problem of problems) console.error(problem);
if (problems.length > 0) {
  console.error("docs/architecture.md says what each folder may import.");
  process.exitCode = 1;
}
