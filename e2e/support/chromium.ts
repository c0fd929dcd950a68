import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

// The headless shell is the same engine without the browser's own interface, and much lighter.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  "--no-first-run",
];

/** `CHROMIUM_PATH`, or else a browser on `PATH`, or else the one that Playwright installed. */
export function findChromium(): string | undefined {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const dirs = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => dirs.map((dir) => join(dir, name)));
  return [...onPath, MAC_CHROME, chromium.executablePath()].find((path) => existsSync(path));
}

function attempt(command: string): boolean {
  console.log(`Chromium was not found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: "inherit" });
  return findChromium() !== undefined;
}

export function ensureChromium(): void {
  if (findChromium()) return;
  const canUseApt = process.getuid?.() === 0 && existsSync("/usr/bin/apt-get");
  if (
    canUseApt &&
    attempt("apt-get update -q && apt-get install -qy --no-install-recommends chromium-headless-shell")
  )
    return;
  if (attempt("npx playwright install chromium")) return;
  throw new Error("The browser tests need Chromium. Install it, or set CHROMIUM_PATH to its program.");
}
