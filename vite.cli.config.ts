import { defineConfig } from "vite";

// Everything but `dependencies` is bundled, so an installed copy needs none of the browser's packages.
// Each command is imported lazily, so a run loads only the one that it uses.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true, external: ["open", "sirv"] },
  build: {
    ssr: "src/cli/main.ts",
    outDir: "dist/cli",
    target: "node20",
    minify: true,
    license: { fileName: "LICENSES.md" },
    // Chunks stay beside main.js, so that the built app is at the same relative path from any of them.
    rolldownOptions: { output: { chunkFileNames: "[name]-[hash].js" } },
  },
});
