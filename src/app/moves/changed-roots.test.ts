import { expect, test } from "vitest";
import { openProject } from "../../terraform/project";
import { rootsUsing } from "./changed-roots";

const call = (source: string): string => `module "a" {\n  source = "${source}"\n}\n`;
const project = openProject(
  new Map([
    ["live/prod/main.tf", call("../../modules/app")],
    ["live/stage/main.tf", call("../../modules/db")],
    ["live/stage/envs/eu.tfvars", "a = 1\n"],
    ["live/other/main.tf", "locals {}\n"],
    ["examples/db/main.tf", call("../../modules/db")],
    ["modules/app/main.tf", call("../db")],
    ["modules/db/main.tf", "locals {}\n"],
  ]),
);

test.each([
  ["modules/db/main.tf", ["live/prod", "live/stage"]],
  ["modules/app/main.tf", ["live/prod"]],
  ["live/stage/envs/eu.tfvars", ["live/stage"]],
  ["live/other/main.tf", ["live/other"]],
  ["examples/db/main.tf", ["examples/db"]],
])("a change to %s reaches %j", (path, roots) => {
  expect(rootsUsing(project, [path])).toEqual(roots);
});
