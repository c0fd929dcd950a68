import { build } from "vite";
import { ensureChromium } from "./chromium";

/** The tests run against the real build, made afresh so that it is never stale. */
export default async function globalSetup(): Promise<void> {
  ensureChromium();
  await build({ logLevel: "warn" });
  await build({ logLevel: "warn", configFile: "vite.cli.config.ts" });
}
