import { spawnSync } from "node:child_process";
import { describe, expect, onTestFinished, test } from "vitest";
import { modulesUnder } from "../scripts/sweep/corpus";
import { compareGraph } from "../scripts/sweep/compare-graph";
import { toolsMissing } from "../scripts/toolchain/install";
import type { Graph } from "../src/codegen/graph/graph";
import { temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";

const graph = (dir: string, ...flags: string[]) =>
  spawnSync(process.execPath, [PROGRAM, "graph", dir, ...flags], { encoding: "utf8" });
const graphOfCase = (name: string): Graph =>
  JSON.parse(graph(`tests/fixtures/projects/${name}`, "--format", "json").stdout);

test.each([
  [
    "nested-template",
    ["random_pet.crew > var.label", "random_pet.crew > random_id.left", "random_pet.crew > random_id.right"],
  ],
  ["escaped-dollar", ["output.shell_line > random_pet.host"]],
  ["count-index", ["output.workers > random_pet.worker"]],
  ["modules-only", ["module.child > module.parent"]],
  [
    "provider-alias",
    ["aws_sqs_queue.spare > provider.aws.standby", "aws_sqs_queue.spare > aws_sqs_queue.live"],
  ],
  [
    "nested-dynamic",
    [
      ...Array(2).fill("azurerm_virtual_network.lab > azurerm_resource_group.lab"),
      "azurerm_virtual_network.lab > local.nets",
    ],
  ],
])("the edges of %s", (name, edges) => {
  expect(graphOfCase(name).edges.map(({ from, to }) => `${from} > ${to}`)).toEqual(edges);
});

test("the JSON has the shape of the contract", () => {
  expect(graphOfCase("bom-crlf")).toEqual({
    nodes: [
      { address: "terraform", kind: "terraform", file: "main.tf", line: 1 },
      { address: "random_pet.tree", kind: "resource", file: "main.tf", line: 11 },
      { address: "output.card", kind: "output", file: "main.tf", line: 15 },
    ],
    edges: [{ from: "output.card", to: "random_pet.tree", path: "value" }],
  });
});

test("a key stays text in DOT and in Mermaid", () => {
  const dir = temporaryFolder(
    { "a.tf": 'variable "a" {}\nlocals {\n  b = { "\\"];<i>\\\\N" = var.a }\n}\n' },
    onTestFinished,
  );
  expect(graph(dir, "--format", "dot").stdout).toContain(
    String.raw`"local.b" -> "var.a" [label = "value.\"];<i>\\N"];`,
  );
  expect(graph(dir, "--format", "mermaid").stdout).toContain('n1 -->|"value.#34;#93;#59;#60;i#62;#92;N"| n0');
});

test("a broken file is named, and the rest is still printed", () => {
  const { status, stdout, stderr } = graph(
    temporaryFolder({ "a.tf": 'variable "a" {}\n', "b.tf": "\nlocals {\n" }, onTestFinished),
  );
  expect([status, JSON.parse(stdout).nodes.length]).toEqual([1, 1]);
  expect(stderr).toMatch(/^b\.tf:2: Unclosed/);
});

describe.skipIf(toolsMissing())("against the real terraform graph", () => {
  const trees = ["untidy", "projects/nested-template", "projects/modules-only"];
  test.each([...modulesUnder(trees.map((tree) => `tests/fixtures/${tree}`))])("$label", async (entry) => {
    expect(await compareGraph(entry)).toMatchObject({ compared: true, differences: [] });
  });
});
