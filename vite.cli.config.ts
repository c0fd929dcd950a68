import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";

/** Validates a template with the new build, and keeps the code that this compiled: see `src/cli/chunks.ts`. */
function precompile(): Plugin {
  const run = `
    const chunks = require("./chunks.cjs");
    process.on("exit", chunks.saveCompiledCode);
    chunks.loadChunk(process.argv[1]);`;
  return {
    name: "precompile",
    writeBundle({ dir = "" }) {
      const args = [resolve(dir, "main.cjs"), "validate", resolve("templates/aws-service")];
      execFileSync(process.execPath, ["--eval", run, ...args], { cwd: dir });
    },
  };
}

// Everything but `dependencies` is bundled, so an installed copy needs none of the browser's packages.
// Each command is a chunk of its own, and a run loads only the one that it uses.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  plugins: [precompile()],
  ssr: { noExternal: true, external: ["open", "sirv"] },
  build: {
    ssr: true,
    outDir: "dist/cli",
    target: "node20",
    minify: true,
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      input: ["src/cli/main.ts", "src/cli/chunks.ts"],
      output: {
        format: "cjs",
        // A script that `chunks.ts` runs can `require`, but not `import()`.
        dynamicImportInCjs: false,
        // Chunks stay beside main.cjs, so that `../app` is the built app from any of them.
        entryFileNames: "[name].cjs",
        chunkFileNames: "[name]-[hash].cjs",
      },
    },
  },
});
