import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { validate } from "../scripts/toolchain/terraform";
import { checkConfiguration } from "../src/checks/check-configuration";
import { filesOnDisk } from "../src/cli/folder/project-files";
import { readProject } from "../src/cli/folder/read-project";
import { NO_SCHEMAS } from "../src/schema/store";
import { callChains, callsIn } from "../src/terraform/module-tree";
import { openProject } from "../src/terraform/project";
import { temporaryFolder, writeTree } from "./support/folder";
import { gitRepository, startRegistry } from "./support/module-sources";
import { serve } from "./support/server";

afterEach(() => vi.unstubAllEnvs());

const call = (name, source, version = "") =>
  `module "${name}" {\n  source = "${source}"\n${version && `  version = "${version}"\n`}}\n`;
const fixture = (name) => fileURLToPath(new URL(`fixtures/manifests/${name}`, import.meta.url));

/** For each call below a root: the folder of its module, or what it needs. */
function callsUnder(files, dir = "") {
  const project = openProject(new Map(files));
  return Object.fromEntries(
    [...callChains(project, project.module(dir))].flatMap(([module, chain]) =>
      callsIn(module).map((block) => {
        const called = project.called(block);
        const key = [...chain, block].map(({ name }) => name).join(".");
        return [key, called.found ? called.module.dir : called.needs];
      }),
    ),
  );
}

function summariesIn(dir) {
  const project = openProject(readProject(dir).files);
  const { diagnostics } = checkConfiguration({ project, root: project.module(""), schemas: NO_SCHEMAS });
  return diagnostics.map(({ severity, summary }) => `${severity}: ${summary}`);
}

test.each(["git-scp", "s3", "scp-query", "scp-slash-ref", "data-dir"])(
  "%s: the call is checked against its copy",
  (name) => {
    if (name === "data-dir") vi.stubEnv("TF_DATA_DIR", ".tfdata");
    expect(summariesIn(fixture(name))).toEqual(["error: Unsupported argument"]);
  },
);

test("a copy of another version is reported, and is not checked against", () => {
  expect(summariesIn(fixture("stale-version"))).toEqual([
    "warning: Module version requirements have changed",
  ]);
});

describe.skipIf(toolsMissing([]))("with Terraform", () => {
  const REGISTRY = "registry.terraform.io/x/y/aws";
  // As written, as recorded, the call's version, the recorded version.
  const RECORDS = [
    ["x/y/aws", REGISTRY],
    ["x/y/aws//modules/a/", `${REGISTRY}//modules/a`],
    ["x/y/aws//modules/a", `${REGISTRY}//modules/b`],
    ["x/y/aws//modules/a", REGISTRY],
    ["x/y/aws", "registry.terraform.io/xx/y/aws"],
    ["x/y/aws", "private.example.test/x/y/aws"],
    ["Private.Example.test/x/y/aws", "private.example.test/x/y/aws"],
    ["private.example.test:8443/x/y/aws", "private.example.test:8443/x/y/aws"],
    ["github.com/x/y", "git::https://github.com/x/y.git"],
    ["github.com/x/y.git//a/b?ref=v1", "git::https://github.com/x/y.git//a/b?ref=v1"],
    ["github.com/x/y/a/b?ref=v1", "git::https://github.com/x/y.git//a/b?ref=v1"],
    ["git::github.com/x/y?ref=v1", "git::https://github.com/x/y.git?ref=v1"],
    ["github.com/x/y?ref=v1.10", "git::https://github.com/x/y.git?ref=v11.0"],
    ["github.com/x/y?ref=Main", "git::https://github.com/x/y.git?ref=main"],
    ["bitbucket.org/x/y//a?ref=v1", "git::https://bitbucket.org/x/y.git//a?ref=v1"],
    [
      "git@example.test:x/y.git//a?ref=f/x&depth=1",
      "git::ssh://git@example.test/x/y.git//a?depth=1&ref=f%2Fx",
    ],
    ["git@example.test:/x/y", "git::ssh://git@example.test/x/y"],
    [
      "git::ssh://me@example.test:2222/x/y.git//a?ref=v1",
      "git::ssh://me@example.test:2222/x/y.git//a?ref=v1",
    ],
    ["git::https://example.test/x/y.git?ref=v2", "git::https://example.test/x/y.git?ref=v1"],
    ["git::https://example.test/x/y.git", "git::https://example.test/x/y.git?ref=v1"],
    ["hg::http://example.test/y.hg?ref=v1", "hg::http://example.test/y.hg?ref=v1"],
    ["https://example.test/y.zip//*/a", "https://example.test/y.zip//*/a"],
    ["https://example.test/y?archive=zip", "https://example.test/y?archive=zip"],
    ["s3.amazonaws.com/b/y.zip", "s3::https://s3.amazonaws.com/b/y.zip"],
    ["b.s3.eu-west-1.amazonaws.com/k/y.zip//a", "s3::https://s3.eu-west-1.amazonaws.com/b/k/y.zip//a"],
    ["www.googleapis.com/storage/v1/b/y.zip", "gcs::https://www.googleapis.com/storage/v1/b/y.zip"],
    ["/opt/my modules/y", "file:///opt/my modules/y"],
    ["x/y/aws", REGISTRY, "~> 5.1", "5.9.0"],
    ["x/y/aws", REGISTRY, "~> 5.1", "6.0.0"],
    ["x/y/aws", REGISTRY, "~> 5", "6.0.0"],
    ["x/y/aws", REGISTRY, "~> 5.1.0", "5.2.0"],
    ["x/y/aws", REGISTRY, "v5.1.0", "5.1.0"],
    ["x/y/aws", REGISTRY, ">= 5, != 5.1.0", "5.1.0"],
    ["x/y/aws", REGISTRY, "6.0.0-rc1", "6.0.0-rc1"],
    ["x/y/aws", REGISTRY, "6.0.0-rc2", "6.0.0-rc1"],
    ["x/y/aws", REGISTRY, ">= 6.0.0-rc1", "6.0.0-rc2"],
    ["x/y/aws", REGISTRY, ">= 5", "6.0.0-rc1"],
  ];

  test("a recorded copy is used exactly where terraform validate uses it", async () => {
    const Modules = RECORDS.map(([, Source, , Version], index) => ({
      Key: `m${index}`,
      Source,
      Version,
      Dir: ".terraform/modules/m",
    }));
    const main = RECORDS.map(([source, , version], index) => call(`m${index}`, source, version)).join("");
    const dir = temporaryFolder(
      {
        "main.tf": main,
        ".terraform/modules/modules.json": JSON.stringify({ Modules }),
        ".terraform/modules/m/main.tf": "",
      },
      onTestFinished,
    );
    const refused = new Map(
      (await validate(dir)).diagnostics.map(({ summary, range }) => [
        main
          .split("\n")
          .slice(0, range!.start.line)
          .join("\n")
          .match(/m\d+(?=" \{)/g)!
          .at(-1),
        /^Module (source|version) .*changed$/.exec(summary)?.[1] ?? summary,
      ]),
    );
    const ours = callsUnder(readProject(dir).files);
    const table = (verdict) =>
      RECORDS.map((record, index) => `${record.join(" | ")}: ${verdict(`m${index}`)}`);
    expect(table((key) => ours[key])).toEqual(table((key) => refused.get(key) ?? ".terraform/modules/m"));
    expect(new Set(refused.values())).toEqual(new Set(["source", "version"]));
  });

  async function sources(program = "terraform" as "terraform" | "tofu") {
    const git = gitRepository(
      { "net/main.tf": call("tags", "x/tags/null"), "net/motd.txt": "hello" },
      onTestFinished,
    );
    const registry = await startRegistry(
      {
        "x/tags/null": { "1.0.0": { "main.tf": "# one\n" }, "2.0.0": { "main.tf": "# two\n" } },
        "x/app/null": {
          "1.0.0": {
            "modules/a/main.tf": call("b", "../b"),
            "modules/b/main.tf": call("net", `${git}//net?ref=v1`),
          },
        },
      },
      onTestFinished,
      program,
    );
    for (const [name, value] of Object.entries(registry.env)) vi.stubEnv(name, value);
    return registry;
  }

  async function get(server, dir = "", program = "terraform") {
    const { status, text } = await server.send(`/api/modules?dir=${dir}&program=${program}`, { body: {} });
    expect(status, text).toBe(200);
    return text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }

  const filesOf = async (server) => (await server.state()).files.filter(([, text]) => text !== null);

  test.each([
    ["terraform", ""],
    ["tofu", "cache/data"],
    ["terraform", "absolute"],
  ] as const)(
    "%s get, with TF_DATA_DIR=%s, installs calls at any depth and the project finds them",
    async (program, dataDir) => {
      await sources(program);
      vi.stubEnv("TF_DATA_DIR", dataDir === "absolute" ? temporaryFolder({}, onTestFinished) : dataDir);
      const server = await serve({
        "repo/prod/main.tf":
          call("app", "x/app/null//modules/a") + call("one", "../shared") + call("two", "../linked"),
        "repo/dev/main.tf": call("other", "../shared"),
        "repo/shared/main.tf": call("tags", "x/tags/null", "~> 1.0"),
        "repo/linked": { link: "shared" },
      });
      expect(callsUnder(await filesOf(server), "prod")).toMatchObject({
        app: "installation",
        "one.tags": "installation",
      });

      const events = await get(server, "prod", program);
      expect(events.at(-1)).toEqual({ kind: "done" });
      expect(events).toContainEqual({
        kind: "progress",
        line: expect.stringMatching(/^Downloading .*x\/tags\/null 1\.0\.0/),
      });
      const under = (modules, up) => ({
        app: `${modules}/app/modules/a`,
        "app.b": `${modules}/app/modules/b`,
        "app.b.net": `${modules}/app.b.net/net`,
        "app.b.net.tags": `${modules}/app.b.net.tags`,
        one: `${up}shared`,
        "one.tags": `${modules}/one.tags`,
        two: `${up}linked`,
        "two.tags": `${modules}/two.tags`,
      });
      const modules = dataDir === "absolute" ? ".terraform/modules" : "prod/.terraform/modules";
      const files = await filesOf(server);
      expect(callsUnder(files, "prod")).toEqual(under(modules, ""));
      expect(callsUnder(files, "dev")["other.tags"]).toBe(`${modules}/one.tags`);
      expect(openProject(new Map(files)).dirs()).toEqual(["dev", "linked", "prod", "shared"]);
      const edit = { path: `${modules}/one.tags/main.tf`, base: "# one\n", text: "" };
      expect((await server.save(edit)).written).toEqual([]);

      const root = server.path("repo/prod");
      expect(callsUnder(readProject(root).files)).toEqual(under(".terraform/modules", "../"));
      const net = ".terraform/modules/app.b.net/net";
      expect(String(filesOnDisk(root, [net]).read(`${net}/motd.txt`))).toBe("hello");
    },
  );

  test("getting again replaces an outdated copy, and a failure gives Terraform's own error", async () => {
    await sources();
    const server = await serve({ "repo/main.tf": call("tags", "x/tags/null", "1.0.0") });
    await get(server);
    writeTree(server.path("repo"), { "main.tf": call("tags", "x/tags/null", "2.0.0") });
    expect(callsUnder(await filesOf(server))).toEqual({ tags: "version" });
    await get(server);
    expect(await filesOf(server)).toContainEqual([".terraform/modules/tags/main.tf", "# two\n"]);

    writeTree(server.path("repo"), { "main.tf": call("tags", "x/tags/null", "3.0.0") });
    expect((await get(server)).at(-1)).toEqual({
      kind: "failed",
      output: expect.stringContaining("Unresolvable module version constraint"),
    });
  });

  test("only one run goes at a time, and closing its connection stops it", async () => {
    const registry = await sources();
    registry.isStalled = true;
    const server = await serve({ "repo/main.tf": call("tags", "x/tags/null") });
    const page = new AbortController();
    await fetch(server.url.replace("/?", "/api/modules?program=terraform&"), {
      method: "POST",
      signal: page.signal,
    });
    expect((await server.send("/api/modules?program=terraform", { body: {} })).status).toBe(409);
    page.abort();
    registry.isStalled = false;
    await vi.waitFor(async () => expect((await get(server)).at(-1)).toEqual({ kind: "done" }), 60_000);
  });

  test("nothing else is run, nowhere else, and not by a mere look", async () => {
    const registry = await sources();
    const main = call("tags", "x/tags/null");
    const server = await serve({
      "repo/main.tf": main + call("up", "../other"),
      "other/main.tf": main,
      "repo/.terraform/modules/m/main.tf": main,
      "repo/.terraform/modules/modules.json":
        '{"Modules": [{"Key": "m", "Source": "x", "Dir": ".terraform/modules/m"}]}',
    });
    const statusOf = async (query) => (await server.send(`/api/modules?${query}`, { body: {} })).status;
    expect(JSON.parse((await server.send("/api/programs")).text)).toContain("terraform");
    expect((await server.send("/api/modules?program=terraform")).status).toBe(404);
    expect(await statusOf("program=git")).toBe(400);
    expect(await statusOf("program=terraform&dir=..")).toBe(404);
    expect(await statusOf("program=terraform&dir=../other")).toBe(422);
    expect(await statusOf("program=terraform&dir=.terraform/modules/m")).toBe(422);
    vi.stubEnv("PATH", ".");
    expect(await statusOf("program=terraform")).toBe(422);
    expect((await server.send("/api/programs")).text).toBe("[]");
    expect(registry.requests).toBe(0);
    expect(existsSync(join(server.path("other"), ".terraform"))).toBe(false);
  });
});
