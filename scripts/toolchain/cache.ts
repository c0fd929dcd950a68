import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../../src/cli/folder/system-error";

/** Downloads and long results live here, outside the tree. */
export const CACHE_DIR =
  process.env.GROUNDPLAN_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "groundplan");

async function holderIsGone(lock: string): Promise<boolean> {
  const pid = Number(await readFile(lock, "utf8").catch(() => ""));
  try {
    if (pid > 0) process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

async function acquire(lock: string): Promise<void> {
  for (;;) {
    try {
      return await writeFile(lock, String(process.pid), { flag: "wx" });
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
      if (await holderIsGone(lock)) await rm(lock, { force: true });
      else await sleep(100);
    }
  }
}

/**
 * The path of a file or folder in the cache, which `make` creates on first use at the path that it is
 * given. Concurrent callers wait for one maker, and an interrupted one leaves nothing that looks finished.
 */
export async function cached(name: string, make: (path: string) => Promise<void>): Promise<string> {
  const path = join(CACHE_DIR, name);
  if (existsSync(path)) return path;
  await mkdir(dirname(path), { recursive: true });
  const lock = `${path}.lock`;
  const draft = `${path}.${process.pid}.draft`;
  await acquire(lock);
  try {
    if (!existsSync(path)) {
      await make(draft);
      await rename(draft, path);
    }
    return path;
  } finally {
    await rm(draft, { recursive: true, force: true });
    await rm(lock, { force: true });
  }
}
