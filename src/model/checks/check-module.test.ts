import { expect, test } from "vitest";
import { CHECK_CASES } from "../../../tests/support/check-cases";
import { packsOnDisk } from "../../cli/schemas";
import { checkModule } from "./check-module";
import { indexLines } from "../../hcl/lines";
import { moduleTree } from "../module-tree";
import { openProject } from "../project";
import { loadSchemas } from "../providers/lookup";

const source = packsOnDisk();

test.each(CHECK_CASES)("$name", async ({ files, expected }) => {
  const project = openProject(files);
  const schemas = await loadSchemas(source, project, "");
  const found = moduleTree(project, project.module("")).flatMap((module) =>
    checkModule({ project, module, schemas, called: module.dir !== "" }).map(
      ({ file, span, severity, summary, detail }) => ({
        file,
        line: indexLines(files.get(file)!).positionAt(span.start).line,
        severity,
        words: `${summary}: ${detail}`,
      }),
    ),
  );
  const inOrder = (a, b) => a.file.localeCompare(b.file) || a.line - b.line;
  expect(found.sort(inOrder)).toEqual(
    expected.toSorted(inOrder).map((item) => ({ ...item, words: expect.stringContaining(item.words) })),
  );
});
