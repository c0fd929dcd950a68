#!/usr/bin/env node
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const built = (name) => fileURLToPath(new URL(`../dist/cli/${name}.cjs`, import.meta.url));

if (existsSync(built("main"))) {
  createRequire(import.meta.url)(built("chunks")).loadChunk(built("main"));
} else {
  console.error(
    "Groundplan has not been built, which happens when it is installed with --ignore-scripts.\n" +
      "Install it again without that option, or run `npm run build` in its checkout.",
  );
  process.exitCode = 2;
}
