import { generateKeyPairSync } from "node:crypto";
import { expect, test, vi } from "vitest";
import { ServedFiles } from "../src/app/storage/preview-files/served-files";
import { writeTree } from "./support/folder";
import { serve } from "./support/server";

const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString();
const STATE = '{"version": 4, "serial": 1, "lineage": "x", "terraform_version": "1.9.0"}';
const locals = (...values: string[]) =>
  `locals {\n${values.map((value, index) => `  v${index} = ${value}\n`).join("")}}\n`;

async function answers(server, queries, unsaved: unknown[] = []) {
  return JSON.parse((await server.send("/api/files", { body: { dir: "", unsaved, queries } })).text);
}

/** By path: the file's text, the folder's names for a path that ends in a slash, or why there are none. */
async function ask(server, paths: string[], unsaved?: unknown[]) {
  const queries = paths.map((path) =>
    path.endsWith("/") ? { path: path.slice(0, -1), depth: null } : { path },
  );
  const shown = (await answers(server, queries, unsaved)).map(
    ({ kind, base64, paths: names }) => names?.sort() ?? (base64 ? atob(base64) : kind),
  );
  return Object.fromEntries(paths.map((path, index) => [path, shown[index]]));
}

async function expectAnswers(server, expected, unsaved?: unknown[]) {
  expect(await ask(server, Object.keys(expected), unsaved)).toEqual(expected);
}

test("only paths that the configuration could name are answered", async () => {
  const main = locals(
    'file("boot.sh")',
    'fileexists("Dockerfile")',
    'templatefile("${path.module}/policies/${var.name}.json", {})',
    'fileset("${path.module}/site", "**")',
  );
  const server = await serve({
    "repo/main.tf": main,
    "repo/boot.sh": "boot",
    "repo/policies/read.json": "read",
    "repo/policies/notes.txt": "notes",
    "repo/site/css/a.css": "css",
    "repo/private/todo.txt": "todo",
    "repo/.env": "env",
  });
  await expectAnswers(server, {
    "boot.sh": "boot",
    Dockerfile: "missing",
    "policies/read.json": "read",
    "policies/write.json": "missing",
    "site/": ["css/a.css"],
    "policies/notes.txt": "unnamed",
    "private/todo.txt": "unnamed",
    "private/": "unnamed",
    ".env": "unnamed",
    "site/../.env": "refused",
  });
  const edit = (text) => [{ path: "main.tf", base: main, text }];
  await expectAnswers(
    server,
    { "private/todo.txt": "todo", ".env": "unnamed" },
    edit(locals("file(var.path)")),
  );
  const hidden = edit(locals('fileset(var.dir, "**/.config.yaml")'));
  await expectAnswers(server, { "private/.config.yaml": "missing", ".env": "unnamed" }, hidden);
  await expectAnswers(server, { "boot.sh": "unnamed" }, edit(""));
});

test("state, keys, .git and what lies outside are refused even by name", async () => {
  const refused = [
    "terraform.tfstate",
    "backup.json",
    "deploy.txt",
    "id_rsa",
    ".git/config",
    "../outside/a.txt",
    "../outside/none.txt",
    "link.txt",
    "out/a.txt",
    "out/none.txt",
    "dangling.txt",
    "big.txt",
  ];
  const server = await serve({
    "repo/main.tf": locals(
      ...[...refused, "fine.txt"].map((path) => `file("${path}")`),
      'fileset("out", "*")',
      'fileset("..", "*")',
    ),
    "repo/fine.txt": "fine",
    "repo/terraform.tfstate": STATE,
    "repo/backup.json": STATE,
    "repo/deploy.txt": KEY,
    "repo/id_rsa": "key",
    "repo/.git/config": "[core]",
    "repo/link.txt": { link: "../outside/a.txt" },
    "repo/dangling.txt": { link: "../outside/none.txt" },
    "repo/out": { link: "../outside" },
    "repo/big.txt": new Uint8Array(11 * 1024 * 1024),
    "outside/a.txt": "outside",
  });
  const all = [...refused, "out/", "../"];
  await expectAnswers(server, {
    "fine.txt": "fine",
    ...Object.fromEntries(all.map((path) => [path, "refused"])),
  });
  // An unsaved file outside doesn't make its folder one of the project's.
  const unsaved = [{ path: "../outside/main.tf", base: null, text: "" }];
  await expectAnswers(
    server,
    { "../outside/a.txt": "refused", [server.path("outside/a.txt")]: "refused" },
    unsaved,
  );
  expect((await server.send("/api/files", { body: { queries: [{ path: 1 }] } })).status).toBe(400);
});

test("an installed module reads its own package", async () => {
  const Modules = [{ Key: "m", Source: "x/y/aws//a", Dir: ".terraform/modules/m/a" }];
  const server = await serve({
    "repo/main.tf": 'module "m" {\n  source = "x/y/aws//a"\n}\n',
    "repo/notes.txt": "notes",
    "repo/.terraform/modules/modules.json": JSON.stringify({ Modules }),
    "repo/.terraform/modules/m/a/main.tf": locals('file("${path.module}/../user-data.tpl")'),
    "repo/.terraform/modules/m/user-data.tpl": "template",
    "repo/.terraform/modules/m/.git/config": "[core]",
  });
  await expectAnswers(server, {
    ".terraform/modules/m/user-data.tpl": "template",
    ".terraform/modules/m/.git/config": "refused",
    "notes.txt": "unnamed",
  });
});

test("the page asks in batches, keeps what is unchanged, and asks again for a path once it is named", async () => {
  const main = locals('file("a.txt")', 'file("b.txt")');
  const server = await serve({ "repo/main.tf": main, "repo/a.txt": "a", "repo/c.txt": "c" });
  let unsaved: unknown[] = [];
  const [fetch, onChange] = [vi.fn((queries) => answers(server, queries, unsaved)), vi.fn()];
  const files = new ServedFiles({ fetch, onChange, configuration: () => unsaved });
  const read = () => ["a.txt", "b.txt", "c.txt"].map((path) => files.read(path));
  const changes = (count) => vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(count), 20_000);
  expect(read()).toEqual([undefined, undefined, undefined]);
  await changes(1);
  const [a] = read();
  expect(read()).toEqual([Uint8Array.of(97), "missing", undefined]);
  expect(fetch).toHaveBeenCalledTimes(1);

  writeTree(server.path("repo"), { "b.txt": "b" });
  files.refresh();
  await changes(2);
  expect(read()[0]).toBe(a);
  expect(read()[1]).toEqual(Uint8Array.of(98));

  unsaved = [{ path: "main.tf", base: main, text: locals('file("c.txt")') }];
  read();
  await changes(3);
  expect(read()[2]).toEqual(Uint8Array.of(99));
});

test("a change to a file that was read is announced, though it is in no module's folder", async () => {
  const server = await serve({
    "repo/main.tf": locals('file(".config/a.txt")'),
    "repo/.config/a.txt": "one",
  });
  const events = (await fetch(server.url.replace("/?", "/api/events?"))).body!.getReader();
  const next = async () => Buffer.from((await events.read()).value!).toString();
  await next();
  await expectAnswers(server, { ".config/a.txt": "one" });
  writeTree(server.path("repo"), { ".config/a.txt": "two" });
  expect(await next()).toContain("changed");
  await events.cancel();
}, 60_000);
