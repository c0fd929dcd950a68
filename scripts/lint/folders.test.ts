import { expect, test } from "vitest";
import { folderProblems } from "./folders";
import { importsOf } from "./imports";

const problemsIn = (files) =>
  folderProblems(Object.entries(files).flatMap(([path, text]) => importsOf(path, text)));

test("imports that all point one way pass", () => {
  expect(
    problemsIn({
      "checks/all.ts": `import { a } from "./body/a"; import { b } from "../terraform/b"; import "react";`,
      "checks/body/a.ts": `import { c } from "../context/c"; import { d } from "./d";`,
    }),
  ).toEqual([]);
});

test.each([
  `import { a } from "../diagram/a";`,
  `import type { A } from "../diagram/a";`,
  `export { a } from "../diagram/a";`,
  `const a = () => import("../diagram/a");`,
])("a layer can't import a later one: %s", (text) => {
  expect(problemsIn({ "checks/b.ts": text })).toEqual([
    "src/checks/b.ts imports src/diagram/a, but checks may not import diagram.",
  ]);
});

test("the command line can't import the page, and a new top folder must be listed", () => {
  expect(problemsIn({ "cli/a.ts": `import "../app/b"; import "../model/c";` })).toEqual([
    "src/cli/a.ts imports src/app/b, but cli may not import app.",
    "src/cli/a.ts imports src/model/c, but src/model is not a layer.",
  ]);
});

test.each([
  [
    "app/code, app/shell",
    { "app/code/deep/a.ts": `import "../../shell/b";`, "app/shell/c.ts": `import "../code/d";` },
  ],
  [
    "app/canvas/*, app/canvas/nodes",
    { "app/canvas/a.ts": `import "./nodes/b";`, "app/canvas/nodes/c.ts": `import "../d";` },
  ],
  [
    "ide/a, ide/b, ide/c",
    { "ide/a/x.ts": `import "../b/y";`, "ide/b/x.ts": `import "../c/y";`, "ide/c/x.ts": `import "../a/y";` },
  ],
])("folders can't import each other, even through different files: %s", (folders, files) => {
  expect(problemsIn(files)).toEqual([expect.stringContaining(`import each other: ${folders}.`)]);
});
