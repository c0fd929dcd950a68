import * as fs from "node:fs";
import { expect, test } from "vitest";
import type { FileChange } from "../src/io/folder-protocol";
import { writeTree } from "./support/folder";
import { serve } from "./support/server";

const read = (path: string) => fs.readFileSync(path, "utf8");

test("a save replaces the file in one step, with its mode, and leaves nothing behind", async () => {
  const server = await serve({ "repo/main.tf": "# old\n" });
  const path = server.path("repo/main.tf");
  fs.chmodSync(path, 0o640);
  const reader = fs.openSync(path, "r");
  await server.save({ path: "main.tf", base: "# old\n", text: "# new\n" });
  expect(fs.readFileSync(reader, "utf8"), "what a reader that had it open sees").toBe("# old\n");
  fs.closeSync(reader);
  expect(read(path)).toBe("# new\n");
  expect(fs.statSync(path).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(server.path("repo"))).toEqual(["main.tf"]);
});

test("a link stays a link, through a save and a rename, and deleting it keeps its target", async () => {
  const server = await serve({ "repo/shared/a.tf": "# old\n", "repo/a.tf": { link: "shared/a.tf" } });
  await server.save({ path: "a.tf", base: "# old\n", text: "# new\n" });
  await server.save(
    { path: "a.tf", base: "# new\n", text: null },
    { path: "b.tf", base: null, text: "# new\n" },
  );
  expect(fs.readlinkSync(server.path("repo/b.tf"))).toBe("shared/a.tf");
  await server.save({ path: "b.tf", base: "# new\n", text: null });
  expect(fs.readdirSync(server.path("repo"))).toEqual(["shared"]);
  expect(read(server.path("repo/shared/a.tf"))).toBe("# new\n");
});

test("a byte-order mark, CRLF and bytes that are not UTF-8 come back as they were", async () => {
  const bytes = (value: string) =>
    Buffer.from(`\xef\xbb\xbf# caf\xe9\r\nlocals {\r\n\ta = ${value}\n}`, "latin1");
  const server = await serve({ "repo/my main.tf": bytes("1") });
  const [path, base] = (await server.state()).files[0]!;
  await server.save({ path, base, text: base!.replace("1", "2") });
  expect(fs.readFileSync(server.path("repo/my main.tf"))).toEqual(bytes("2"));
});

test.each([
  ["changed", { base: "# read\n", text: "# mine\n" }, "b.tf"],
  ["changed, and would be deleted", { base: "# read\n", text: null }, "b.tf"],
  ["created", { base: null, text: "# mine\n" }, "b.tf"],
  ["deleted", { base: "# read\n", text: "# mine\n" }, "gone.tf"],
])("when a file was %s outside, nothing is written", async (_, change, path) => {
  const server = await serve({ "repo/a.tf": "", "repo/b.tf": "# theirs\n" });
  const result = await server.save({ path: "a.tf", base: "", text: "# mine\n" }, { path, ...change });
  expect(result).toEqual({ written: [], conflicts: [path], failed: [] });
  expect([read(server.path("repo/a.tf")), read(server.path("repo/b.tf"))]).toEqual(["", "# theirs\n"]);
});

test("of two edits to one file under two names, the second is a conflict", async () => {
  const server = await serve({ "repo/a.tf": "", "repo/sub/a.tf": { link: "../a.tf" } });
  const result = await server.save(
    { path: "a.tf", base: "", text: "# 1\n" },
    { path: "sub/a.tf", base: "", text: "# 2\n" },
  );
  expect(result).toMatchObject({ written: ["a.tf"], conflicts: ["sub/a.tf"] });
});

test("a failed write names its cause, lets the other writes go on, and holds deletions back", async () => {
  const server = await serve({ "repo/old.tf": "# old\n", "repo/new.tf/in-the-way": "" });
  const result = await server.save(
    { path: "old.tf", base: "# old\n", text: null },
    { path: "new.tf", base: null, text: "# old, moved\n" },
    { path: "other.tf", base: null, text: "" },
  );
  expect(result.written).toEqual(["other.tf"]);
  expect(result.failed).toMatchObject([
    { path: "new.tf", reason: expect.stringMatching(/not a file/) },
    { path: "old.tf" },
  ]);
  expect(read(server.path("repo/old.tf"))).toBe("# old\n");
});

test("a file that has been edited past the limit is not written", async () => {
  const server = await serve({ "repo/a.tf": "" });
  const { failed } = await server.save({ path: "a.tf", base: "", text: "#".repeat(11 * 2 ** 20) });
  expect(failed[0]?.reason).toBe("it is 11 MB, and the limit for one file is 10 MB");
});

test("outside changes are announced, in new folders too, and only what changed is sent", async () => {
  const server = await serve({ "repo/a.tf": "", "repo/b.tf": "", "repo/c.tf": "" });
  let { revision } = await server.state();
  const events = (await fetch(server.url.replace("/?", "/api/events?"))).body!.getReader();
  const nextChanges = async () => {
    for (;;) {
      if (!Buffer.from((await events.read()).value!).includes("data:")) continue;
      const state = await server.state(revision);
      revision = state.revision;
      if (state.files.length > 0) return state.files;
    }
  };

  fs.rmSync(server.path("repo/b.tf"));
  writeTree(server.path("repo"), { "a.tf": "# 1\n", "new/a.tf": "" });
  expect(await nextChanges()).toEqual([
    ["a.tf", "# 1\n"],
    ["b.tf", null],
    ["new/a.tf", ""],
  ]);

  fs.rmSync(server.path("repo/new"), { recursive: true });
  writeTree(server.path("repo"), { "new/a.tf": "# 2\n" });
  expect(await nextChanges()).toEqual([["new/a.tf", "# 2\n"]]);
  writeTree(server.path("repo"), { "new/a.tf": "# 3\n" });
  expect(await nextChanges()).toEqual([["new/a.tf", "# 3\n"]]);
  writeTree(server.path("repo"), { "new/b.tf": "" });
  expect(await nextChanges()).toEqual([["new/b.tf", ""]]);
});

test("a file that is edited and renamed only in case keeps its mode, whether or not the disk ignores case", async () => {
  const server = await serve({ "repo/prod.tfvars": "a = 1\n" });
  fs.chmodSync(server.path("repo/prod.tfvars"), 0o600);
  const { written } = await server.save(
    { path: "Prod.tfvars", base: null, text: "a = 2\n" },
    { path: "prod.tfvars", base: "a = 1\n", text: null },
  );
  expect(written).toEqual(["prod.tfvars", "Prod.tfvars"]);
  expect(fs.readdirSync(server.path("repo"))).toEqual(["Prod.tfvars"]);
  expect(read(server.path("repo/Prod.tfvars"))).toBe("a = 2\n");
  expect(fs.statSync(server.path("repo/Prod.tfvars")).mode & 0o777).toBe(0o600);
});

test("a rename replaces no file, and takes no outside change along unseen", async () => {
  const server = await serve({ "repo/a.tf": "# a\n", "repo/b.tf": "# b\n" });
  const rename = (to: string, text: string) =>
    server.save({ path: "a.tf", base: text, text: null }, { path: to, base: null, text });
  expect((await rename("b.tf", "# a\n")).conflicts).toEqual(["b.tf"]);
  expect((await rename("c.tf", "# older\n")).conflicts).toEqual(["a.tf"]);
  expect(fs.readdirSync(server.path("repo"))).toEqual(["a.tf", "b.tf"]);
});

test("a file that is renamed and edited keeps its mode", async () => {
  const server = await serve({ "repo/prod.tfvars": "a = 1\n" });
  fs.chmodSync(server.path("repo/prod.tfvars"), 0o600);
  await server.save(
    { path: "prod.tfvars", base: "a = 1\n", text: null },
    { path: "live.tfvars", base: null, text: "a = 2\n" },
  );
  expect(fs.readdirSync(server.path("repo"))).toEqual(["live.tfvars"]);
  expect(fs.statSync(server.path("repo/live.tfvars")).mode & 0o777).toBe(0o600);
});

test("a save that is taken back outside, before the server has looked again, is still reported", async () => {
  const server = await serve({ "repo/a.tf": "# old\n" });
  const { revision } = await server.state();
  await server.save(
    { path: "a.tf", base: "# old\n", text: "# new\n" },
    { path: "b.tf", base: null, text: "" },
  );
  writeTree(server.path("repo"), { "a.tf": "# old\n" });
  fs.rmSync(server.path("repo/b.tf"));
  expect((await server.state(revision)).files).toEqual([
    ["a.tf", "# old\n"],
    ["b.tf", null],
  ]);
});

test.each(["../shared", "./.hidden"])(
  "the module %s stays when its call goes, for the edits that a page may hold",
  async (source) => {
    const server = await serve({
      "repo/main.tf": `module "m" {\n  source = "${source}"\n}\n`,
      [`repo/${source}/a.tf`]: "",
    });
    const { revision, files } = await server.state();
    expect(files).toHaveLength(2);
    writeTree(server.path("repo"), { "main.tf": "" });
    expect((await server.state(revision)).files).toEqual([["main.tf", ""]]);
  },
);

test("a groundplan.json that is not even text can be replaced", async () => {
  const server = await serve({ "repo/groundplan.json": Buffer.from("\uFEFF{}", "utf16le") });
  const [path, base] = (await server.state()).files[0]!;
  expect((await server.save({ path, base, text: "{}" })).written).toEqual([path]);
});

test("a private file stays private in a subfolder, when its old name is used again, and after a deletion is undone", async () => {
  const server = await serve({ "repo/a.tfvars": "a = 1\n", "repo/open.tfvars": "" });
  fs.chmodSync(server.path("repo/a.tfvars"), 0o600);
  const modeAfter = async (path: string, text: string, ...others: FileChange[]) => {
    await server.save(...others, { path, base: null, text });
    return fs.statSync(server.path(`repo/${path}`)).mode & 0o777;
  };
  const deletion = (path: string, base: string) => ({ path, base, text: null });
  expect(await modeAfter("env/a.tfvars", "a = 1\n", deletion("a.tfvars", "a = 1\n"))).toBe(0o600);
  const both = [deletion("open.tfvars", ""), deletion("env/a.tfvars", "a = 1\n")];
  expect(await modeAfter("b.tfvars", "a = 2\n", ...both)).toBe(0o600);
  expect(await modeAfter("c.tfvars", "a = 2\n", { path: "b.tfvars", base: "a = 2\n", text: "" })).toBe(0o600);
  await server.save(deletion("c.tfvars", "a = 2\n"));
  expect(await modeAfter("c.tfvars", "a = 2\n")).toBe(0o600);
});
