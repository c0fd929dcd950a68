// How long input past each size limit takes to be refused, from a folder and from a zip.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import { readProject } from "../../src/cli/folder/read-project";
import { importProject } from "../../src/model/input/import-project";
import { InputError } from "../../src/model/input/input-error";
import { zipEntries } from "../../src/model/input/zip";

const MB = 1024 * 1024;
const TARGET_MS = 2000;

const CASES = [
  { input: "one file of 11 MB", count: 1, bytes: 11 * MB },
  { input: "110 MB in 11 files", count: 11, bytes: 10 * MB },
  { input: "20,001 files", count: 20_001, bytes: 16 },
];

async function cpuUntilRefusal(open: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  try {
    await open();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { user, system } = process.cpuUsage(before);
    return Math.ceil((user + system) / 1000);
  }
  throw new Error("The input was not refused.");
}

for (const { input, count, bytes } of CASES) {
  const content = Buffer.alloc(bytes, "# a\n");
  const names = Array.from({ length: count }, (_, index) => `f${index}.tf`);
  const zip = new Blob([zipSync(Object.fromEntries(names.map((name) => [name, content])), { level: 1 })]);
  const dir = mkdtempSync(join(tmpdir(), "groundplan-"));
  try {
    for (const name of names) writeFileSync(join(dir, name), content);
    const fromFolder = await cpuUntilRefusal(() => readProject(dir));
    const fromZip = await cpuUntilRefusal(async () => importProject(await zipEntries("input.zip", zip)));
    console.log(`${input}: ${fromFolder} ms from a folder, ${fromZip} ms from a zip`);
    if (Math.max(fromFolder, fromZip) > TARGET_MS) process.exitCode = 1;
  } finally {
    rmSync(dir, { recursive: true });
  }
}
