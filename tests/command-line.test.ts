import { truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { version } from "../package.json";
import { runProcess } from "../scripts/toolchain/process";
import { temporaryFolder } from "./support/folder";
import { PROGRAM, startGroundplan } from "./support/groundplan";

const groundplan = (...args: string[]) =>
  runProcess(process.execPath, ["--max-old-space-size=512", PROGRAM, ...args]);

async function serving(...args: string[]) {
  const server = await startGroundplan(args);
  onTestFinished(async () => {
    await server.stop();
  });
  return server;
}

async function expectRefusal(args: string[], message: RegExp) {
  const { status, stdout, stderr } = await groundplan(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd().split("\n"), "one plain line, and no stack").toHaveLength(1);
}

test("--help and --version", async () => {
  expect(await groundplan("--version")).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  expect(await groundplan("export", "-h")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/groundplan validate \[DIR\]/),
  });
});

test.each([
  [["--nope"], /Unknown option '--nope'/],
  [["--port", "http"], /--port takes a number/],
  [["--port"], /argument missing/],
  [["valdate", "."], /no command "valdate"/],
  [["valdate"], /no command or folder "valdate"/],
  [["infra", "validate"], /command comes before the folder: groundplan validate infra/],
  [["validate", "-no-color"], /Unknown option '-no-color'/],
  [["graph", "--json"], /--json is not an option of graph/],
  [["graph", "--format", "pdf"], /one of json, dot, mermaid, svg, png, drawio, not "pdf"/],
  [["export", "--to", "cdktf"], /needs --out/],
  [["no such folder"], /no such folder: it does not exist/],
  [["validate", "no such folder"], /no such folder: it does not exist/],
  [["package.json"], /is a file/],
])("%j is refused", expectRefusal);

describe("serving", () => {
  test("prints one address that opens the app, and Ctrl+C ends it with a page still connected", async () => {
    const server = await serving(temporaryFolder({}, onTestFinished), "--port", "0");
    expect(server.printed.match(/http:/g)).toHaveLength(1);
    expect(await (await fetch(server.url)).text()).toContain('id="root"');
    expect((await fetch(server.url.replace("/?", "/api/events?"))).status).toBe(200);
    expect(await server.stop("SIGINT")).toBe(0);
  });

  test("through npm start, a relative folder counts from where that was typed", async () => {
    const typedIn = temporaryFolder({ "infra/main.tf": "" }, onTestFinished);
    const env = { npm_package_name: "groundplan", npm_lifecycle_event: "start", INIT_CWD: typedIn };
    const server = await startGroundplan(["infra", "--port", "0"], { env });
    await server.stop();
    expect(server.printed).toContain(join(typedIn, "infra"));
  });

  test("a busy --port is an error", async () => {
    const { port } = await serving("--port", "0");
    await expectRefusal(["--no-open", "--port", port], new RegExp(`Port ${port} is already in use`));
  });

  test("a busy default port gives the next one, and says what that means", async () => {
    const [first, second] = [await serving(), await serving()];
    expect(second.port).not.toBe(first.port);
    expect(second.printed).toMatch(/Browser projects and unsaved edits belong to a port/);
  });
});

describe("limits", () => {
  /** Sparse files: if they were read before the refusal, their zeros would show as another error. */
  function folderOf(count: number, megabytes: number) {
    const names = Array.from({ length: count }, (_, index) => `f${index}.tf`);
    const dir = temporaryFolder(Object.fromEntries(names.map((name) => [name, ""])), onTestFinished);
    if (megabytes > 0) for (const name of names) truncateSync(join(dir, name), megabytes * 2 ** 20);
    return dir;
  }

  test.each([
    ["10 MB a file", 1, 4096, /f0\.tf is 4096 MB, and the limit for one file is 10 MB/],
    ["100 MB a project", 11, 10, /larger than 100 MB/],
    ["20,000 files a project", 20_001, 0, /more than 20,000 files/],
  ])("%s", async (_, count, megabytes, message) => {
    const dir = folderOf(count, megabytes);
    await expectRefusal(["validate", dir], message);
    await expectRefusal([dir, "--no-open", "--port", "0"], message);
  });
});
