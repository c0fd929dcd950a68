import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer, { type Browser } from "puppeteer-core";

const MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox";

/** `FIREFOX_PATH`, or else a Firefox on `PATH`. */
function findFirefox(): string | undefined {
  if (process.env.FIREFOX_PATH) return process.env.FIREFOX_PATH;
  const dirs = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["firefox-esr", "firefox"].flatMap((name) => dirs.map((dir) => join(dir, name)));
  return [...onPath, MAC_FIREFOX].find((path) => existsSync(path));
}

/** Installs Debian's Firefox if there is none, and this user may. */
export function ensureFirefox(): string | undefined {
  if (!findFirefox() && process.getuid?.() === 0 && existsSync("/usr/bin/apt-get")) {
    const command = "apt-get update -q && apt-get install -qy --no-install-recommends firefox-esr";
    console.log(`Firefox was not found. Trying: ${command}`);
    spawnSync(command, { shell: true, stdio: "inherit" });
  }
  return findFirefox();
}

/** Through Puppeteer, since Playwright sends commands that a released Firefox doesn't know. */
export function launchFirefox(executablePath: string, downloads: string): Promise<Browser> {
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    timeout: 90_000,
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    },
  });
}
