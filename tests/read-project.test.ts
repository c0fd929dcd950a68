import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readAssets } from "../src/cli/folder/read-assets";
import { readProject } from "../src/cli/folder/read-project";
import { openProject } from "../src/terraform/project";
import { type Tree, temporaryFolder } from "./support/folder";

const call = (source: string) => `module "m" {\n  source = "${source}"\n}\n`;
const read = (tree: Tree, dir = "") => readProject(join(temporaryFolder(tree, onTestFinished), dir));
const pathsIn = (tree: Tree, dir = "") => [...read(tree, dir).files.keys()].sort();

test("reads the files that Terraform and OpenTofu do, and no others", () => {
  const wanted = [
    ".terraform.lock.hcl",
    "a.auto.tfvars.json",
    "a.tf",
    "a.tf.json",
    "a.tofu",
    "é b.tf",
    "prod.tfvars",
  ];
  const others = [
    ".#a.tf",
    ".#a.tfvars",
    "._a.tf",
    "a.tf~",
    "a.tf.bak",
    "terraform.tfstate",
    "uncalled/a.tf",
    "folder.tf/a.tf",
  ];
  expect(pathsIn(Object.fromEntries([...wanted, ...others].map((path) => [path, ""])))).toEqual(
    wanted.sort(),
  );
});

test("follows local calls at any depth, through ../, from JSON, and round a cycle", () => {
  const tree = {
    "env/main.tf": call("../modules/a/"),
    "modules/a/main.tf.json": JSON.stringify({ module: [{ b: { source: "../b" } }] }),
    "modules/b/main.tf": call("../a") + call("./missing"),
  };
  expect(pathsIn(tree, "env")).toEqual(["../modules/a/main.tf.json", "../modules/b/main.tf", "main.tf"]);
});

test("in a linked module, ../ starts from where the module really is", () => {
  const tree = {
    "env/main.tf": call("./a"),
    "env/a": { link: "../modules/a" },
    "modules/a/main.tf": call("../b"),
    "modules/b/main.tf": "# b\n",
  };
  expect(read(tree, "env").files.get("b/main.tf")).toBe("# b\n");
});

test("a module that links to its own folder ends the search", () => {
  expect(pathsIn({ "main.tf": call("./again"), again: { link: "." } })).toEqual(["main.tf"]);
});

test("reads the fetched modules that the manifest names, and nothing else of .terraform", () => {
  const Modules = [
    { Key: "m", Source: "registry.terraform.io/a/b/c", Dir: ".terraform/modules/m" },
    { Key: "x", Source: "x", Dir: ".terraform/modules/../../private" },
  ];
  const tree = {
    "main.tf": call("a/b/c"),
    ".terraform/modules/modules.json": JSON.stringify({ Modules }),
    ".terraform/modules/m/main.tf": "",
    ".terraform/modules/m/examples/main.tf": "",
    "private/main.tf": "",
  };
  expect(pathsIn(tree)).toEqual([
    ".terraform/modules/m/main.tf",
    ".terraform/modules/modules.json",
    "main.tf",
  ]);
});

test("a file that can't be read is named with its cause, and doesn't stop the others", () => {
  const { files, unreadable } = read({
    "good.tf": { link: "elsewhere/any-name" },
    "elsewhere/any-name": "# good\n",
    "dangling.tf": { link: "gone" },
    "wide.tf": Buffer.from("\uFEFFlocals {}\n", "utf16le"),
  });
  expect([...files]).toEqual([["good.tf", "# good\n"]]);
  expect(unreadable.map(({ reason }) => reason)).toEqual([
    "Can't read the file that dangling.tf links to: it does not exist.",
    expect.stringContaining("wide.tf is saved as UTF-16"),
  ]);
});

test("assets are read through links, and a link to a parent folder ends the search", () => {
  const { root, files } = read({
    "main.tf": 'locals {\n  a = "${path.module}/site"\n}\n',
    "site/index.html": { link: "../page.html" },
    "site/self": { link: "." },
    "page.html": "<p>",
  });
  const assets = readAssets(root, openProject(files));
  expect([...assets].map(([path, { bytes }]) => [path, String(bytes)])).toEqual([["site/index.html", "<p>"]]);
});
