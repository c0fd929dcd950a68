import { spawn } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runProcess } from "../scripts/toolchain/process";
import { temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";

test("the build keeps compiled code for validate", () => {
  const built = readdirSync(join(PROGRAM, "../../dist/cli"));
  expect(built).toContainEqual(expect.stringMatching(/^validate-.*\.v8$/));
});

test("where V8 refuses that code, as another version does, the verdict is the same", async () => {
  const dir = temporaryFolder({ "main.tf": 'resource "aws_vpc" "a" {\n  cidr = 1\n}\n' }, onTestFinished);
  const validate = (...flags: string[]) => runProcess(process.execPath, [...flags, PROGRAM, "validate", dir]);
  const usual = await validate();
  expect(usual.stdout).toContain('has no argument "cidr"');
  // Compiled code is tied to V8's flags as well as to its version.
  expect(await validate("--no-opt")).toEqual(usual);
});

test.runIf(process.platform === "linux")("serving opens the printed address in a browser", async () => {
  const dir = temporaryFolder({ browser: '#!/bin/sh\necho "$1" > "$0.opened"\n' }, onTestFinished);
  const browser = join(dir, "browser");
  chmodSync(browser, 0o755);
  const env = { PATH: process.env.PATH, BROWSER: browser };
  const server = spawn(process.execPath, [PROGRAM, "--port", "0"], { env });
  onTestFinished(() => void server.kill());
  let printed = "";
  server.stdout.on("data", (chunk) => (printed += chunk));
  const opened = () => (existsSync(`${browser}.opened`) ? readFileSync(`${browser}.opened`, "utf8") : "");
  await expect.poll(opened, { timeout: 30_000 }).toMatch(/^http:.*token=\w+\n$/);
  expect(printed).toContain(opened());
});
