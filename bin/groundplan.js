#!/usr/bin/env node
const program = require("./load.js").loadProgram();

if (program) {
  void program.start();
} else {
  console.error(
    "Groundplan has not been built, which happens when it is installed with --ignore-scripts.\n" +
      "Install it again without that option, or run `npm run build` in its checkout.",
  );
  process.exitCode = 2;
}
