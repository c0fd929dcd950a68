#!/usr/bin/env node
import { existsSync } from "node:fs";
import module from "node:module";

const main = new URL("../dist/cli/main.js", import.meta.url);

if (existsSync(main)) {
  // Node has this from version 22. It saves compiling the program again at each start.
  module.enableCompileCache?.();
  await import(main.href);
} else {
  console.error(
    "Groundplan has not been built, which happens when it is installed with --ignore-scripts.\n" +
      "Install it again without that option, or run `npm run build` in its checkout.",
  );
  process.exitCode = 2;
}
