import { expect, test } from "vitest";
import { openProject } from "../../terraform/project";
import { repositoryOf } from "../../terraform/repository/repository";
import { repositoryContent } from "./content";
import { repositoryPicture } from "./picture";

const contentOf = (files: [string, string][]) => repositoryContent(repositoryOf(openProject(new Map(files))));

test("only a folder that holds several things is a box, and the one that holds everything is not", () => {
  const dirs = ["infra/live/eu", "infra/live/eu/dns", "infra/live/us/only/one", "infra/tools/ci"];
  const { boxes, nodes } = contentOf(dirs.map((dir) => [`${dir}/main.tf`, ""]));
  expect([...boxes, ...nodes].map(({ name, parent }) => [name, parent])).toEqual([
    ["live", undefined],
    ["eu", "folder:infra/live"],
    ["eu", "folder:infra/live/eu"],
    ["dns", "folder:infra/live/eu"],
    ["us/only/one", "folder:infra/live"],
    ["tools/ci", undefined],
  ]);
});

test.each([
  [3, ["live/0", "live/1", "live/2"]],
  [30, ["folder:live"]],
])("the calls of %i roots in an open folder start at %j", (count, starts) => {
  const roots = Array.from({ length: count }, (_, index): [string, string] => [
    `live/${index}/main.tf`,
    'module "m" { source = "../../common" }',
  ]);
  const { edges } = repositoryPicture(
    contentOf([...roots, ["common/main.tf", ""]]),
    new Map([["folder:live", false]]),
  );
  expect(edges.map(({ from }) => from).sort()).toEqual(starts);
  expect(edges.flatMap(({ members }) => members)).toHaveLength(count);
});
