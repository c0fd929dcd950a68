import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { runProcess } from "../scripts/toolchain/process";
import { temporaryFolder } from "./support/folder";
import { startGroundplan } from "./support/groundplan";

const CHECKOUT = resolve(import.meta.dirname, "..");
const NOT_SOURCE = new Set(["node_modules", "dist", ".git", "test-results"]);
const USER = {
  "package.json": '{ "private": true }',
  "good/main.tf": 'resource "aws_vpc" "main" {\n  cidr_block = "10.0.0.0/16"\n}\n',
  "bad/main.tf": 'resource "aws_vpc" "main" {\n  cidr_blok = "10.0.0.0/16"\n}\n',
};

// `npm test` passes its own settings down, and a user's shell has none of them.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(config_local|package|lifecycle)|NODE_ENV|VITEST)/.test(name),
  ),
);

async function succeed(cwd: string, program: string, ...args: string[]) {
  const { status, stdout, stderr } = await runProcess(program, args, { cwd, env });
  expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** A copy of the working tree: packing builds afresh, and other tests are using the checkout's build. */
const source = temporaryFolder({}, afterAll);

beforeAll(async () => {
  cpSync(CHECKOUT, source, { recursive: true, filter: (path) => !NOT_SOURCE.has(basename(path)) });
  symlinkSync(join(CHECKOUT, "node_modules"), join(source, "node_modules"), "junction");
  await succeed(source, "git", "init", "-q");
  await succeed(source, "git", "add", "-A");
  const identity = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.invalid",
    "-c",
    "commit.gpgsign=false",
  ];
  await succeed(source, "git", ...identity, "commit", "-q", "-m", "Working tree");
});

async function expectItWorks(from: string) {
  const home = temporaryFolder(USER, onTestFinished);
  await succeed(home, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", from);
  const installed = readdirSync(join(home, "node_modules"));
  expect(installed.filter((name) => /react|monaco|vite|typescript/.test(name))).toEqual([]);

  const program = join(home, "node_modules/.bin/groundplan");
  expect(JSON.parse(await succeed(home, program, "validate", "good", "--json"))).toMatchObject({
    valid: true,
  });
  const bad = await runProcess(program, ["validate", "bad"], { cwd: home });
  expect(bad.status, "an argument that only the bundled schema can judge").toBe(1);
  await succeed(home, program, "export", "good", "--to", "cdktf", "--out", "out");
  expect(existsSync(join(home, "out/main.ts"))).toBe(true);
  await succeed(home, program, "graph", "good", "--view", "architecture", "--out", "good.png");
  expect(existsSync(join(home, "good.png"))).toBe(true);

  const server = await startGroundplan([join(home, "good"), "--port", "0"], { program });
  try {
    const script = /src="([^"]+)"/.exec(await (await fetch(server.url)).text())![1]!;
    expect((await fetch(new URL(script, server.url))).status).toBe(200);
    const folder = await (await fetch(server.url.replace("/?", "/api/folder?"))).json();
    expect(folder.files).toEqual([["main.tf", USER["good/main.tf"]]]);
  } finally {
    await server.stop();
  }
}

test("installed from npm pack, it validates, exports and serves", async () => {
  const packed = temporaryFolder({}, onTestFinished);
  await succeed(source, "npm", "pack", "--pack-destination", packed);
  await expectItWorks(join(packed, readdirSync(packed)[0]!));
});

test("installed from a git URL, it validates, exports and serves", { tags: "slow" }, async () => {
  await expectItWorks(`git+${pathToFileURL(source).href}`);
});

test("a patch that keeps the program's length is run, and not the old bytecode", async () => {
  const main = join(source, "dist/cli/main.cjs");
  writeFileSync(main, readFileSync(main, "utf8").replace("Serve the app", "SERVE THE APP"));
  expect(await succeed(source, process.execPath, "bin/groundplan.js", "--help")).toContain("SERVE THE APP");
});

test("with no bytecode, as when another version of Node built it, it still runs", async () => {
  const built = join(source, "dist/cli");
  const recorded = readdirSync(built).filter((name) => name.endsWith(".bytecode"));
  expect(recorded).not.toEqual([]);
  for (const name of recorded) rmSync(join(built, name));
  const report = await succeed(
    source,
    process.execPath,
    "bin/groundplan.js",
    "validate",
    "templates/aws-machine",
  );
  expect(report).toContain("0 errors");
});

test("without a build, it says why", async () => {
  rmSync(join(source, "dist"), { recursive: true, force: true });
  const { status, stderr } = await runProcess(process.execPath, [join(source, "bin/groundplan.js")]);
  expect(status).toBe(2);
  expect(stderr).toContain("--ignore-scripts");
});
