// How long input past each limit takes to be refused, by the clock and within a 512 MB heap: on the command
// line, and dropped on a project that is open in Chromium.
import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { zipSync } from "fflate";
import { CHROMIUM_FLAGS, findChromium } from "../../e2e/support/chromium";
import prepareBrowserAndBuild from "../../e2e/support/global-setup";
import { dropPaths, openProject } from "../../e2e/support/project";
import { startStaticHost } from "../../e2e/support/static-host";
import { browserStore, expectStatus, network } from "../../e2e/support/storage";
import { temporaryFolder } from "../../tests/support/folder";
import { PROGRAM } from "../../tests/support/groundplan";
import { runProcess } from "../toolchain/process";
import { median } from "./timing";

const MB = 1024 * 1024;
const TARGET_MS = 2000;
const ROUNDS = 3;
const HEAP_LIMIT = "--max-old-space-size=512";

const comments = (bytes: number): Buffer => Buffer.alloc(bytes, "# a\n");

const PROJECTS = [
  { input: "one file of 11 MB", count: 1, content: comments(11 * MB), refusal: /limit for one file/ },
  { input: "110 MB in 11 files", count: 11, content: comments(10 * MB), refusal: /larger than 100 MB/ },
  { input: "20,001 files", count: 20_001, content: comments(16), refusal: /more than 20,000 files/ },
  {
    input: "20,001 files in 2,000 folders",
    count: 20_001,
    folders: 2000,
    content: comments(16),
    refusal: /more than 20,000 files/,
  },
  {
    input: "a million levels of nesting",
    count: 1,
    content: Buffer.from(`locals {\n  a = ${"[".repeat(1e6)}${"]".repeat(1e6)}\n}\n`),
    refusal: /200 levels of nesting/,
  },
];

async function commandLine(args: readonly string[], refusal: RegExp): Promise<number> {
  const start = performance.now();
  const { stdout, stderr } = await runProcess(process.execPath, [HEAP_LIMIT, PROGRAM, ...args]);
  assert.match(stdout + stderr, refusal);
  return performance.now() - start;
}

async function drop(browser: Browser, url: string, path: string, refusal: RegExp): Promise<number> {
  const page = await browser.newPage({ baseURL: url });
  // tsx wraps named functions in a helper, also those that are sent to the page.
  await page.addInitScript("globalThis.__name = (named) => named");
  await openProject(page, { "main.tf": network("10.0.0.0/16") });
  await expectStatus(page, "Saved");
  // Nesting is an error in one block, which this list names.
  await page.getByRole("button", { name: "Problems: No problems" }).click();
  const before = await browserStore(page);
  const start = performance.now();
  await dropPaths(page, [path]);
  await page.getByText(refusal).first().waitFor();
  const elapsed = performance.now() - start;
  const after = await browserStore(page);
  for (const [id, record] of Object.entries(before)) assert.deepEqual(after[id], record);
  await page.close();
  return elapsed;
}

async function report(input: string, ways: Record<string, () => Promise<number>>): Promise<void> {
  const results: string[] = [];
  for (const [way, measure] of Object.entries(ways)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await measure());
    const time = median(times);
    results.push(`${way} ${Math.round(time)} ms`);
    if (time > TARGET_MS) process.exitCode = 1;
  }
  console.log(`${input}: ${results.join(", ")}`);
}

const removals: (() => void)[] = [];
const removeAtEnd = (remove: () => void): void => void removals.push(remove);

prepareBrowserAndBuild();
const host = await startStaticHost("dist/app");
const args = [...CHROMIUM_FLAGS, `--js-flags=${HEAP_LIMIT}`];
const browser = await chromium.launch({ executablePath: findChromium(), args });
try {
  for (const { input, count, folders, content, refusal } of PROJECTS) {
    const pathOf = (index: number): string => `${folders ? `m${index % folders}/` : ""}f${index}.tf`;
    const files = Object.fromEntries(Array.from({ length: count }, (_, index) => [pathOf(index), content]));
    const folder = temporaryFolder(files, removeAtEnd);
    const zip = join(
      temporaryFolder({ "input.zip": zipSync(files, { level: 1 }) }, removeAtEnd),
      "input.zip",
    );
    // Only the server looks into folders that no module call names.
    const command = folders ? [folder, "--no-open", "--port", "0"] : ["validate", folder];
    await report(input, {
      "command line": () => commandLine(command, refusal),
      "dropped folder": () => drop(browser, host.url, folder, refusal),
      "dropped zip": () => drop(browser, host.url, zip, refusal),
    });
  }

  const folder = temporaryFolder({ "main.tf": "" }, removeAtEnd);
  const schema = join(folder, "schema.json");
  writeFileSync(schema, '{"format_version":"1.0","provider_schemas":{');
  truncateSync(schema, 301 * MB);
  await report("a schema of 301 MB", {
    "command line": () => commandLine(["validate", folder, "--schema", schema], /limit for a schema/),
    "dropped file": () => drop(browser, host.url, schema, /limit for a schema/),
  });
} finally {
  await browser.close();
  host.close();
  for (const remove of removals) remove();
}
