import { expect, test } from "vitest";
import { openProject } from "../../terraform/project";
import { versionInUse, withModules } from "./modules";

const project = openProject(
  new Map([
    [
      "envs/prod/main.tf",
      'module "vpc" {\n  source = "terraform-aws-modules/vpc/aws"\n  version = "~> 5.0"\n}\n',
    ],
    ["envs/dev/main.tf", 'terraform {\n  backend "s3" {}\n}\n'],
    ["modules/vpc/main.tf", ""],
    ["modules/vpc/examples/simple/main.tf", ""],
    ["modules/caller/main.tf", 'module "back" {\n  source = "../../envs/prod"\n}\n'],
  ]),
);
const open = { project, module: project.module("envs/prod") };
const TYPES = ["aws_vpc", "b", "c", "d"].map((type) => ({
  kind: "variable" as const,
  type,
  description: "",
}));
const search = (query, found = TYPES) => withModules(found, open, query).map(({ type }) => type);

test("modules follow the best types, unless they are asked for", () => {
  const modules = [
    "../../modules/vpc",
    "terraform-aws-modules/vpc/aws",
    "terraform-google-modules/network/google",
  ];
  expect(search("vpc")).toEqual(["aws_vpc", "b", "c", ...modules, "d"]);
  expect(search("vpc module").slice(0, 3)).toEqual(modules);
  expect(search("terraform-aws-modules/rds/aws")[0]).toBe("terraform-aws-modules/rds/aws");
  expect(search("aws_vpc")).toEqual(["aws_vpc", "b", "c", "d"]);
});

test("roots, examples and modules that would call back are not offered", () => {
  expect(search("module", []).filter((source) => source.startsWith("."))).toEqual(["../../modules/vpc"]);
});

test("a second call takes the version of the first", () => {
  expect(versionInUse(open, "terraform-aws-modules/vpc/aws")).toBe("~> 5.0");
  expect(versionInUse(open, "terraform-aws-modules/eks/aws")).toBeUndefined();
});
