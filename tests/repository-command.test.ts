import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";
import { ESTATE } from "./support/estate";

const graph = (dir: string, ...args: string[]) =>
  spawnSync(process.execPath, [PROGRAM, "graph", dir, "--view", "repository", ...args], { encoding: "utf8" });

test("the JSON has folders, calls, state reads, reach and problem counts, and follows --var", () => {
  const { stdout, status } = graph(temporaryFolder(ESTATE, onTestFinished), "--var", "environment=staging");
  const { nodes, edges } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(nodes.map(({ id, label, parent }) => [id, label, parent])).toEqual([
    ["folder:live", "live", null],
    ["folder:modules", "modules", null],
    ["live/app", "app", "folder:live"],
    ["live/network", "network", "folder:live"],
    ["live/tools", "tools", "folder:live"],
    ["modules/names", "names", "folder:modules"],
    ["modules/vpc", "vpc", "folder:modules"],
    ["module:terraform-aws-modules/s3-bucket/aws", "s3-bucket", null],
  ]);
  // Both roots that call it find its one error.
  expect(nodes.find(({ id }) => id === "modules/names")).toMatchObject({
    kind: "module",
    error_count: 1,
    roots: ["live/network", "live/tools"],
    state_readers: ["live/app"],
  });
  expect(edges.filter(({ kind }) => kind === "state")).toEqual([
    { from: "live/app", to: "live/network", kind: "state", label: "staging", uncertain: false },
  ]);
});

test("a picture is the same from any folder, and a tree with no Terraform is refused", () => {
  const [first, second] = [0, 1].map(() => graph(temporaryFolder(ESTATE, onTestFinished), "--format", "svg"));
  expect(first!.stdout).toContain(">network<");
  expect(second!.stdout).toBe(first!.stdout);
  expect(graph(temporaryFolder({ "a/notes.txt": "" }, onTestFinished))).toMatchObject({
    status: 2,
    stdout: "",
  });
});
