import { defineConfig } from "vite";

// Everything but `dependencies` is bundled, so an installed copy needs none of the browser's packages.
// Each command is a chunk of its own, and a run compiles only the one that it uses.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true, external: ["open", "sirv"] },
  build: {
    ssr: "src/cli/main.ts",
    outDir: "dist/cli",
    target: "node20",
    // Compiling the code is a tenth of a run of `validate`.
    minify: true,
    license: { fileName: "LICENSES.md" },
    // Chunks stay beside main.js, so that `../app` is the built app from any of them.
    rolldownOptions: { output: { chunkFileNames: "[name]-[hash].js" } },
  },
});
