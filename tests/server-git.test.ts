import { generateKeyPairSync } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { writeTree } from "./support/folder";
import { commitAll, git } from "./support/git";
import { serve } from "./support/server";

const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString();
const STATE = '{"version": 4, "serial": 1, "lineage": "x", "terraform_version": "1.9.0"}';
const MAIN = 'module "m" { source = "../shared" }\nlocals { a = file(var.path) }\n';

async function json(server, path: string, body?: unknown) {
  return JSON.parse((await server.send(path, { body })).text);
}

test("a commit's files are served with its modules, and what git doesn't hold as it is on disk", async () => {
  const server = await serve(
    {
      "repo/.gitignore": "terraform.tfvars\n.terraform\n",
      "repo/live/main.tf": MAIN,
      "repo/live/envs/prod.tfvars": "a = 1\n",
      "repo/live/terraform.tfvars": "ignored = true\n",
      "repo/live/linked.tf": { link: "../common.tf" },
      "repo/live/key.tf": { link: "id_rsa" },
      "repo/live/id_rsa": KEY,
      "repo/live/state.tf.json": STATE,
      "repo/live/boot.sh": "old",
      "repo/live/copy.json": STATE,
      "repo/common.tf": "# common\n",
      "repo/shared/main.tf": "# old\n",
    },
    "repo/live",
  );
  const repo = server.path("repo");
  expect(await json(server, "/api/refs")).toBeNull();
  const commit = commitAll(repo);
  git(repo, "tag", "--annotate", "--message", "First", "v1");
  for (const gone of ["shared", "live/id_rsa", "live/copy.json"])
    rmSync(`${repo}/${gone}`, { recursive: true });
  writeTree(repo, { "live/main.tf": "", "live/new.tf": "", "live/boot.sh": "new", "live/added.sh": "" });
  const status = git(repo, "status", "--porcelain");

  expect(await json(server, "/api/refs")).toEqual({
    head: { commit, branch: "main" },
    refs: expect.arrayContaining([
      { name: "main", kind: "branch", commit },
      { name: "v1", kind: "tag", commit },
    ]),
  });
  const revision = await json(server, "/api/revision?ref=v1");
  expect(Object.fromEntries(revision.files)).toEqual({
    "main.tf": MAIN,
    "linked.tf": "# common\n",
    "envs/prod.tfvars": "a = 1\n",
    "terraform.tfvars": "ignored = true\n",
    "../shared/main.tf": "# old\n",
  });
  expect(revision.unreadable.map(({ path }) => path).sort()).toEqual(["key.tf", "state.tf.json"]);

  const queries = ["boot.sh", "added.sh", "id_rsa", "copy.json", "../.git/config"].map((path) => ({ path }));
  const answers = await json(server, "/api/files", { dir: "", unsaved: [], queries, commit });
  expect(answers.map(({ kind, base64 }) => (base64 ? atob(base64) : kind))).toEqual([
    "old",
    "missing",
    "refused",
    "refused",
    "unnamed",
  ]);
  expect(git(repo, "status", "--porcelain")).toBe(status);
});

test("a ref is only ever a name, and the routes need the token", async () => {
  const server = await serve({ "repo/main.tf": "" });
  commitAll(server.path("repo"));
  const written = server.path("written");
  for (const ref of [`--output=${written}`, `HEAD; touch ${written}`, "HEAD:main.tf", "^HEAD", "", "nope"]) {
    const { status, text } = await server.send(`/api/revision?ref=${encodeURIComponent(ref)}`);
    expect([status, text]).toEqual([422, expect.stringContaining("no branch, tag or commit")]);
  }
  expect(existsSync(written)).toBe(false);
  for (const path of ["/api/refs", "/api/revision?ref=HEAD"])
    expect((await server.send(path, { token: "wrong" })).status).toBe(401);
});
