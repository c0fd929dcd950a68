import { spawn } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";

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
