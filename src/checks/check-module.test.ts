import { expect, test } from "vitest";
import { AWS_CASES, CHECK_CASES } from "../../tests/support/check-cases";
import { packsOnDisk } from "../cli/schemas";
import { indexLines } from "../hcl/lines";
import { NO_SCHEMAS } from "../schema/store";
import { openProject } from "../terraform/project";
import { loadSchemas } from "../terraform/providers/lookup";
import { checkConfiguration } from "./check-configuration";
import { checkModule } from "./check-module";

const source = packsOnDisk();

test.each([...CHECK_CASES, ...AWS_CASES])("$name", async ({ files, expected }) => {
  const project = openProject(files);
  const schemas = await loadSchemas(source, project, "");
  const { byModule } = checkConfiguration({ project, root: project.module(""), schemas });
  const found = [...byModule.values()].flat().map(({ file, span, severity, code, summary, detail }) => ({
    file,
    line: indexLines(files.get(file)!).positionAt(span.start).line,
    severity,
    words: `${code} ${summary}: ${detail}`,
  }));
  const inOrder = (a, b) => a.file.localeCompare(b.file) || a.line - b.line;
  expect(found.sort(inOrder)).toEqual(
    expected.toSorted(inOrder).map((item) => ({ ...item, words: expect.stringContaining(item.words) })),
  );
});

test("an element at the very edge of the evaluator's budget makes a dynamic block unknown", () => {
  const blocks = Array.from({ length: 8 }, (_, i) => {
    return `dynamic "a" {\nfor_each = [format("%${1_599_920 + 8 * i}s", "")]\ncontent {}\n}\n`;
  });
  const project = openProject(new Map([["main.tf", `resource "x" "a" {\n${blocks.join("")}}`]]));
  expect(checkModule({ project, module: project.module(""), schemas: NO_SCHEMAS })).toEqual([]);
});
