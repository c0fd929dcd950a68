import { expect, test } from "vitest";
import { withChanges } from "../edit/operations/apply";
import { openProject } from "../terraform/project";
import { importProject } from "./import-project";
import { addPackage } from "./module-zip";

const call = (name, source, version = "") =>
  `module "${name}" {\n  source = "${source}"\n${version && `  version = "${version}"\n`}}\n`;
const projectOf = (main, from?) => openProject(new Map([...(from?.files ?? []), ["main.tf", main]]));

async function add(project, name, zipName, files: Record<string, string>) {
  const entries = Object.entries(files).map(([path, text]) => ({
    path,
    size: text.length,
    read: async () => new TextEncoder().encode(text),
  }));
  const block = project.module("").byAddress.get(`module.${name}`);
  const { texts } = addPackage(project, block, zipName, await importProject(entries));
  return openProject(withChanges(project.files, texts));
}

/** For each call: the text of its module, or what it needs. */
const found = (project) =>
  project.module("").blocks.map((block) => {
    const called = project.called(block);
    return called.found ? called.module.files.map(({ text }) => text).join("") : called.needs;
  });

test("a release's zip serves every call to its package that accepts its version, whatever the call is named", async () => {
  const main =
    call("a", "x/vpc/aws", "~> 5.0") +
    call("b", "x/vpc/aws//modules/sub") +
    call("c", "x/vpc/aws", "4.0.0") +
    call("d", "x/eks/aws");
  const five = await add(projectOf(main), "a", "v5.8.1.zip", {
    "vpc-5.8.1/main.tf": "# 5",
    "vpc-5.8.1/modules/sub/main.tf": "# sub",
  });
  expect(found(five)).toEqual(["# 5", "# sub", "version", "installation"]);
  expect(found(projectOf(call("renamed", "x/vpc/aws"), five))).toEqual(["# 5"]);
  const both = await add(five, "c", "vpc-4.0.0.zip", { "main.tf": "# 4" });
  expect(found(both)).toEqual(["# 5", "# sub", "# 4", "installation"]);
});

test("a zip of no stated version holds until the call asks for another, and a second zip replaces it whole", async () => {
  const first = await add(projectOf(call("a", "x/vpc/aws", "1.0.0")), "a", "main.zip", { "old.tf": "# old" });
  expect(found(projectOf(call("a", "x/vpc/aws", "2.0.0"), first))).toEqual(["version"]);
  expect(found(await add(first, "a", "main.zip", { "new.tf": "# new" }))).toEqual(["# new"]);
});

test("a zip of just the called folder will do, and another ref is another module", async () => {
  const source = "git::https://example.test/m.git//modules/net?ref=v1";
  const project = await add(projectOf(call("a", source)), "a", "m.zip", { "m/modules/net/main.tf": "# net" });
  expect(found(projectOf(call("a", source) + call("b", source.replace("v1", "v2")), project))).toEqual([
    "# net",
    "installation",
  ]);
});

test.each([
  ["x/vpc/aws", "vpc-4.0.0.zip", "vpc-4.0.0.zip is version 4.0.0, and module.a asks for ~> 5.0"],
  ["x/vpc/aws//modules/sub", "vpc.zip", "vpc.zip has no Terraform files in modules/sub"],
])("the wrong zip for %s is refused", async (source, name, message) => {
  await expect(add(projectOf(call("a", source, "~> 5.0")), "a", name, { "main.tf": "" })).rejects.toThrow(
    message,
  );
});
