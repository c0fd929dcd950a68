import { existsSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { serve } from "./support/server";

const MAIN = "locals {\n  a = 1\n}\n";
const EDIT = { path: "main.tf", base: MAIN, text: "# edited\n" };
const STATE = '{"version": 4, "serial": 1, "lineage": "x", "secret": "hunter2"}';
const call = (source: string) => `module "m" {\n  source = "${source}"\n}\n`;

describe("who may ask", () => {
  test("the server is bound to loopback, with a new token each time", async () => {
    const [first, second] = [await serve({ "repo/main.tf": MAIN }), await serve({ "repo/main.tf": MAIN })];
    expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
    expect(new URL(first.url).search).not.toBe(new URL(second.url).search);
  });

  test.each([
    ["no token", { token: "" }, 401],
    ["a wrong token", { token: "0".repeat(48) }, 401],
    ["another site's Host", { headers: { host: "other.example" } }, 403],
    ["a Host that only starts like ours", { headers: { host: "127.0.0.1.other.example" } }, 403],
    ["another port's Host", { headers: { host: "127.0.0.1:1" } }, 403],
    ["another site's Origin", { headers: { origin: "https://other.example" } }, 403],
    ["another local port's Origin", { headers: { origin: "http://127.0.0.1:1" } }, 403],
    ["an opaque Origin", { headers: { origin: "null" } }, 403],
  ])("%s is refused on every route, and the same request succeeds without it", async (_, fault, status) => {
    const server = await serve({ "repo/main.tf": MAIN });
    const routes = [
      ["/"],
      ["/api/folder"],
      ["/api/assets", []],
      ["/api/save", [EDIT]],
      ["/api/programs"],
      ["/api/files", { dir: "", unsaved: [], queries: [] }],
    ] as const;
    for (const [path, body] of [
      ...routes,
      ["/api/events"],
      ["/api/schema", {}],
      ["/api/modules?program=terraform", {}],
      ["/api/scanners"],
      ["/api/scan?scanner=tflint", {}],
    ] as const) {
      expect((await server.send(path, { ...fault, body })).status, path).toBe(status);
    }
    expect(readFileSync(server.path("repo/main.tf"), "utf8")).toBe(MAIN);

    const headers = { host: `localhost:${server.port}`, origin: `http://localhost:${server.port}` };
    for (const [path, body] of routes)
      expect((await server.send(path, { headers, body })).status, path).toBe(200);
    expect(readFileSync(server.path("repo/main.tf"), "utf8")).toBe(EDIT.text);
  });

  test("the page's policy allows no inline script, eval, other origin or frame", async () => {
    const { headers } = await (await serve({ "repo/main.tf": MAIN })).send("/");
    const policy = String(headers["content-security-policy"]).split("; ");
    expect(policy).toEqual(expect.arrayContaining(["script-src 'self'", "frame-ancestors 'none'"]));
    expect(policy.filter((rule) => /unsafe|https?:|\*/.test(rule))).toEqual([
      "style-src 'self' 'unsafe-inline'",
    ]);
    expect(headers["access-control-allow-origin"]).toBeUndefined();
  });

  test("a malformed request is refused, and the server carries on", async () => {
    const server = await serve({ "repo/main.tf": MAIN });
    expect((await server.send("/api/save", { body: [{ path: 1 }] })).status).toBe(400);
    expect((await server.send("/%E0%A4%A")).status).toBe(404);
    expect((await server.save(EDIT)).written).toEqual(["main.tf"]);
  });
});

describe("what is served", () => {
  const pathsOf = async (server: Awaited<ReturnType<typeof serve>>) =>
    (await server.state()).files.map(([path]) => path).sort();

  test("Terraform source and the layout, from the folder and the modules that it names", async () => {
    const server = await serve({
      "repo/main.tf": `${call("../named")}resource "a_b" "c" {\n  source = "../unnamed"\n}\n`,
      "repo/groundplan.json": "{}",
      "repo/terraform.tfstate": STATE,
      "repo/.terraform/terraform.tfstate": STATE,
      "repo/state.tf.json": STATE,
      "repo/.env": "KEY=hunter2",
      "repo/id_rsa": "hunter2",
      "named/main.tf": MAIN,
      "unnamed/main.tf": MAIN,
    });
    expect(await pathsOf(server)).toEqual(["../named/main.tf", "groundplan.json", "main.tf"]);
  });

  test("a folder is not served for having the name by which a linked module knows another", async () => {
    const server = await serve(
      {
        "repo/.git/HEAD": "",
        "repo/env/main.tf": call("./a"),
        "repo/env/a": { link: "../modules/deep/a" },
        "repo/modules/deep/a/main.tf": call("../../b"),
        "repo/modules/b/named.tf": MAIN,
        "repo/b/unnamed.tf": MAIN,
      },
      "repo/env",
    );
    const expected = ["../b/named.tf", "a/main.tf", "main.tf"];
    expect([await pathsOf(server), await pathsOf(server)]).toEqual([expected, expected]);
  });

  test("no address reaches a file outside the app", async () => {
    const server = await serve({ "repo/main.tf": MAIN });
    for (const path of ["/main.tf", "/../repo/main.tf", "/%2e%2e/repo/main.tf", "/..%2frepo%2fmain.tf"]) {
      expect((await server.send(path)).status, path).toBe(404);
    }
    expect((await server.send("/main.js")).status).toBe(200);
  });

  test("a link is followed within the repository, but not outside it or to anything but source", async () => {
    const server = await serve(
      {
        "repo/.git/HEAD": "",
        "repo/shared.tf": MAIN,
        "repo/env/inside.tf": { link: "../shared.tf" },
        "repo/env/outside.tf": { link: "../../elsewhere/main.tf" },
        "repo/env/state.tf": { link: "terraform.tfstate" },
        "repo/env/key.tf": { link: "id_rsa" },
        "repo/env/main.tf": call("./away"),
        "repo/env/away": { link: "../../elsewhere" },
        "repo/env/terraform.tfstate": STATE,
        "repo/env/id_rsa": "hunter2",
        "elsewhere/main.tf": MAIN,
      },
      "repo/env",
    );
    expect(await pathsOf(server)).toEqual(["inside.tf", "main.tf"]);
    expect((await server.state()).unreadable.map(({ path }) => path)).toEqual([
      "key.tf",
      "outside.tf",
      "state.tf",
      "away",
    ]);
  });

  test("an export gets the files that it reads, but never state or anything outside", async () => {
    const reads = [
      "boot.sh",
      "terraform.tfstate",
      "renamed.json",
      "plan.out",
      "linked.txt",
      "../secret.txt",
      "out.txt",
      ".git/HEAD",
    ];
    const server = await serve({
      "repo/main.tf": `locals {\n  a = [${reads.map((path) => `file("${path}")`).join(", ")}]\n}\n`,
      "repo/boot.sh": "echo",
      "repo/unread.sh": "echo",
      "repo/.git/HEAD": "",
      "repo/terraform.tfstate": STATE,
      "repo/renamed.json": STATE,
      "repo/plan.out": zipSync({ tfplan: Buffer.from(""), tfstate: Buffer.from(STATE) }),
      "repo/linked.txt": { link: "terraform.tfstate" },
      "repo/out.txt": { link: "../secret.txt" },
      "secret.txt": "hunter2",
    });
    const { text } = await server.send("/api/assets", { body: [] });
    expect(JSON.parse(text)).toEqual([{ path: "boot.sh", base64: btoa("echo"), executable: false }]);
  });

  test("only a known scanner is run, and only in a folder of the project", async () => {
    const server = await serve({ "repo/main.tf": MAIN, "other/main.tf": MAIN });
    expect((await server.send("/api/scan?scanner=tflint&dir=../other", { body: {} })).status).toBe(404);
    expect((await server.send("/api/scan?scanner=ls", { body: {} })).status).toBe(400);
  });

  test("a schema is fetched only in an initialised folder of the project", async () => {
    const server = await serve({ "repo/main.tf": MAIN, "other/.terraform/providers/x": "" });
    expect((await server.send("/api/schema?dir=../other", { body: {} })).status).toBe(404);
    expect(await server.send("/api/schema", { body: {} })).toMatchObject({
      status: 422,
      text: expect.stringMatching(/terraform init/),
    });
  });
});

describe("what is written", () => {
  test.each([
    ["../new.tf", "new.tf"],
    ["sub/../../new.tf", "new.tf"],
    ["..\\new.tf", "new.tf"],
    ["away/new.tf", "elsewhere/new.tf"],
    ["dangling.tf", "elsewhere/new.tf"],
    ["run.sh", "repo/run.sh"],
    ["terraform.tfstate", "repo/terraform.tfstate"],
    [".git/new.tf", "repo/.git/new.tf"],
    [".terraform/modules/m/new.tf", "repo/.terraform/modules/m/new.tf"],
  ])("%s is refused, and an ordinary new file is not", async (path, wouldMake) => {
    const server = await serve({
      "repo/main.tf": MAIN,
      "repo/away": { link: "../elsewhere" },
      "repo/dangling.tf": { link: "../elsewhere/new.tf" },
      "elsewhere/main.tf": MAIN,
    });
    const result = await server.save(
      { path, base: null, text: MAIN },
      { path: "sub/new.tf", base: null, text: MAIN },
    );
    expect(result).toMatchObject({ written: ["sub/new.tf"], failed: [{ path }] });
    expect(existsSync(server.path(wouldMake))).toBe(false);
  });

  test("an absolute path is refused", async () => {
    const server = await serve({ "repo/main.tf": MAIN });
    const path = server.path("new.tf");
    expect((await server.save({ path, base: null, text: MAIN })).failed).toHaveLength(1);
    expect(existsSync(path)).toBe(false);
  });

  test("a link that leads outside is not written through", async () => {
    const server = await serve({ "repo/main.tf": { link: "../outside.tf" }, "outside.tf": MAIN });
    expect((await server.save(EDIT)).failed[0]?.reason).toMatch(/outside/);
    expect(readFileSync(server.path("outside.tf"), "utf8")).toBe(MAIN);
  });

  test("a ../ module is written only when a git repository encloses both", async () => {
    const tree = { "repo/env/main.tf": call("../shared"), "repo/shared/main.tf": MAIN };
    const edit = { ...EDIT, path: "../shared/main.tf" };
    const loose = await serve(tree, "repo/env");
    expect((await loose.state()).readOnlyDirs).toEqual(["../shared"]);
    expect((await loose.save(edit)).failed[0]?.reason).toMatch(/outside/);

    const inGit = await serve({ ...tree, "repo/.git/HEAD": "" }, "repo/env");
    expect((await inGit.state()).readOnlyDirs).toEqual([]);
    expect((await inGit.save(edit)).written).toEqual([edit.path]);
  });
});
