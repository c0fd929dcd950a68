import { expect, test } from "vitest";
import { openProject } from "../terraform/project";
import { matchesPattern, assetPatterns } from "./assets";

const OTHER_FILES = [
  ".env",
  "README.md",
  "lambda.zip",
  "ssh.pem",
  "terraform.tfstate",
  "envs/prod.tfvars",
  "policies/a.json",
  "policies/b.json",
  "policies/notes.txt",
  "scripts/boot.sh",
  "src/.babelrc",
  "src/node_modules/x/index.js",
  "child/boot.sh",
  "../shared/ca.pem",
];

function needed(files: Record<string, string>) {
  const patterns = assetPatterns(openProject(new Map(Object.entries(files))), "");
  return OTHER_FILES.filter((path) => patterns.some((pattern) => matchesPattern(pattern, path)));
}

test.each([
  ['a = file("scripts/boot.sh")', ["scripts/boot.sh"]],
  ['a = templatefile("${path.module}/scripts/boot.sh", {})', ["scripts/boot.sh"]],
  ['a = filebase64sha256("${path.root}/../shared/ca.pem")', ["../shared/ca.pem"]],
  ['a = file("${path.module}/policies/${var.name}.json")', ["policies/a.json", "policies/b.json"]],
  ['a = fileset(path.module, "policies/*.json")', ["policies/a.json", "policies/b.json"]],
  ['a = file(format("%s/scripts/%s", path.module, var.name))', ["scripts/boot.sh"]],
  ['a = file(join("/", [path.module, "scripts", "boot.sh"]))', ["scripts/boot.sh"]],
  ['a = file("${local.dir}/a.json")', ["policies/a.json"]],
  ['command = "bash ${path.module}/scripts/boot.sh --fast"', ["scripts/boot.sh"]],
  ['command = "./scripts/boot.sh ${var.a} <README.md >ssh.pem"', ["README.md", "scripts/boot.sh"]],
  ['a = "policies/${var.name}.json"', ["policies/a.json", "policies/b.json"]],
  ['a = "policies/${var.name}"', []],
  ['a = fileset(path.module, "*.pem")', ["ssh.pem"]],
  ['a = fileset(path.module, "*.json")', []],
  ['a = fileset("src", "*")', ["src/.babelrc"]],
  ['a = fileset("envs", "*")', ["envs/prod.tfvars"]],
  ['a = fileset(path.module, "**/*.tfvars")', ["envs/prod.tfvars"]],
  ['a = fileexists("envs/prod.tfvars")', ["envs/prod.tfvars"]],
  ['source_dir = "envs"', []],
  ['filename = "lambda.zip"', ["lambda.zip"]],
  ['source_dir = "src"', ["src/.babelrc", "src/node_modules/x/index.js"]],
  ['a = file(".env")', [".env"]],
  ['name = "src"', []],
  ["name = basename(abspath(path.module))", []],
  ["a = file(var.path)", []],
  ['a = file("terraform.tfstate")', []],
  ['description = "README.md"', []],
])("%s", (argument, expected) => {
  expect(needed({ "main.tf": `resource "a_b" "c" {\n  ${argument}\n}\n` })).toEqual(expected);
});

test("the whole folder leaves out hidden files, state and what lies above it", () => {
  const all = needed({ "main.tf": "locals {\n  here = path.module\n}\n" });
  expect(all).toContain("scripts/boot.sh");
  expect(all.filter((path) => /^\.|tfstate|node_modules/.test(path))).toEqual([]);
});

test("a file that Terraform writes is left out, and the same file is taken where it is read", () => {
  const using = (keyword: string) => ({
    "main.tf": `${keyword} "local_file" "a" {\n  filename = "\${path.module}/ssh.pem"\n}\n`,
  });
  expect(needed(using("resource"))).toEqual([]);
  expect(needed(using("data"))).toEqual(["ssh.pem"]);
});

test("in a called module, path.module is its folder and a bare path starts at the root", () => {
  expect(
    needed({
      "main.tf": 'module "child" {\n  source = "./child"\n}\n',
      "child/main.tf": 'locals {\n  a = file("${path.module}/boot.sh")\n  b = file("scripts/boot.sh")\n}\n',
    }),
  ).toEqual(["scripts/boot.sh", "child/boot.sh"]);
});

test("a path in a .tfvars file counts", () => {
  expect(needed({ "main.tf": "", "terraform.tfvars": 'code = "lambda.zip"\n' })).toEqual(["lambda.zip"]);
  const json = '{ "a": [{ "code": "lambda.zip" }], "name": "src" }';
  expect(needed({ "main.tf": "", "terraform.tfvars.json": json })).toEqual(["lambda.zip"]);
});
