#!/usr/bin/env node
import { existsSync } from "node:fs";
import module from "node:module";

const program = new URL("../dist/cli/main.js", import.meta.url);

if (existsSync(program)) {
  // Node 22 and later can keep compiled code between runs.
  module.enableCompileCache?.();
  await import(program.href);
} else {
  console.error(
    "Groundplan has not been built, which happens when it is installed with --ignore-scripts.\n" +
      "Install it again without that option, or run `npm run build` in its checkout.",
  );
  process.exitCode = 2;
}
