import { execFileSync } from "node:child_process";
import { ensureChromium } from "./chromium";

/** The tests run against the real build, which is made again if the source has changed. */
export default function globalSetup(): void {
  ensureChromium();
  execFileSync(process.execPath, ["scripts/ready.js"], { stdio: "inherit" });
}
