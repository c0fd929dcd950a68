import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { runExport } from "../src/cli/export";
import { type Tree, temporaryFolder, writeTree } from "./support/folder";

let errors: string[];

beforeEach(() => {
  errors = [];
  vi.spyOn(console, "log").mockImplementation(() => undefined);
  vi.spyOn(console, "error").mockImplementation((line) => errors.push(line));
});

function folders(module: Tree) {
  const work = temporaryFolder({}, onTestFinished);
  const [dir, out] = [join(work, "module"), join(work, "out")];
  writeTree(dir, module);
  const run = (options = {}) =>
    runExport({ dir, out, to: "cdktf", force: false, schemaFiles: [], ...options });
  return { work, dir, out, run };
}

const PET = { "main.tf": 'resource "random_pet" "a" {}\n' };

test.each(["cdktf", "cdktn"])("writes a project for %s, and leaves the module alone", async (to) => {
  const { dir, out, run } = folders(PET);
  expect(await run({ to })).toBe(0);
  expect(readdirSync(out).sort()).toEqual([
    ".gitignore",
    "README.md",
    "cdktf.json",
    "main.ts",
    "package.json",
    "tsconfig.json",
  ]);
  expect(readFileSync(join(out, "main.ts"), "utf8")).toContain(`} from "${to}";`);
  expect(readdirSync(dir)).toEqual(["main.tf"]);
});

test("overwrites a folder that has files only when forced, and never through a link", async () => {
  const { work, out, run } = folders(PET);
  writeTree(work, {
    "precious.txt": "mine",
    "out/notes.txt": "mine",
    "out/main.ts": { link: "../precious.txt" },
  });
  await expect(run()).rejects.toThrow(/already has files.*--force/);
  expect(await run({ force: true })).toBe(0);
  expect([
    readFileSync(join(out, "notes.txt"), "utf8"),
    readFileSync(join(work, "precious.txt"), "utf8"),
  ]).toEqual(["mine", "mine"]);
});

test("a forced export names the files that it finds left over, deletes none, and keeps scripts executable", async () => {
  const { dir, out, run } = folders({
    "main.tf": 'output "a" { value = file("a.sh") }\n',
    "a.sh": "a",
    "b.sh": "b",
  });
  chmodSync(join(dir, "b.sh"), 0o755);
  await run();
  writeTree(dir, { "main.tf": 'output "a" { value = file("b.sh") }\n' });
  expect(await run({ force: true })).toBe(1);
  expect(errors).toEqual([expect.stringMatching(/a\.sh is not from this export/)]);
  expect(readdirSync(join(out, "files"))).toEqual(["a.sh", "b.sh"]);
  expect(statSync(join(out, "files", "b.sh")).mode & 0o100).toBe(0o100);
});

test("writes nothing where a link stands in a folder's place", async () => {
  const { work, out, run } = folders({ "main.tf": 'output "a" { value = file("a.txt") }\n', "a.txt": "new" });
  writeTree(work, { "elsewhere/a.txt": "mine", "out/files": { link: "../elsewhere" } });
  await expect(run({ force: true })).rejects.toThrow(/files is a link/);
  expect([readdirSync(out), readFileSync(join(work, "elsewhere/a.txt"), "utf8")]).toEqual([
    ["files"],
    "mine",
  ]);
});

test("a warning is printed, and leaves the status 0", async () => {
  const { run } = folders({
    "main.tf": 'resource "local_file" "a" {\n  filename = "a"\n  content = ""\n}\n',
  });
  expect(await run()).toBe(0);
  expect(errors).toEqual([expect.stringMatching(/^main\.tf:1: Warning: local_file\.a/)]);
});

test("doesn't copy an earlier export that lies inside the module", async () => {
  const { dir, run } = folders({
    "main.tf": 'output "a" { value = fileset(path.module, "**") }\n',
    "a.txt": "a",
  });
  const out = join(dir, "cdk");
  await run({ out });
  await run({ out, force: true });
  expect(readdirSync(join(out, "files"))).toEqual(["a.txt"]);
});

test("refuses an empty module, a file as the target, and the module's own folder", async () => {
  const empty = folders({ "README.md": "" });
  await expect(empty.run()).rejects.toThrow(/no Terraform files/);
  expect(existsSync(empty.out)).toBe(false);
  const { dir, run } = folders(PET);
  await expect(run({ out: join(dir, "main.tf"), force: true })).rejects.toThrow(/not a folder/);
  await expect(run({ out: dir, force: true })).rejects.toThrow(/overwrite the module itself/);
});

test("lists each problem with its file and line, ends with status 1, and still writes the rest", async () => {
  const { out, run } = folders({
    "broken.tf": '\nresource "random_id" "b" {\n  byte_length = \n}\n',
    "main.tf": 'resource "random_pet" "a" {\n  bogus = 1\n}\noutput "a" { value = file("gone.txt") }\n',
  });
  expect(await run()).toBe(1);
  expect(errors.map((line) => line.split(": ")[0]).sort()).toEqual(["broken.tf:3", "main.tf:2", "main.tf:4"]);
  expect(readFileSync(join(out, "main.ts"), "utf8")).toContain('new Pet(this, "random_pet.a"');
});

test("warns of a rename that no moved block records", async () => {
  const layout = { version: 1, pendingMoves: { "random_pet.old": "random_pet.a" } };
  const { run } = folders({ ...PET, "groundplan.json": JSON.stringify(layout) });
  expect(await run()).toBe(0);
  expect(errors).toEqual([
    expect.stringMatching(/^main.tf:1: Warning: random_pet.old was renamed to random_pet.a/),
  ]);
});
