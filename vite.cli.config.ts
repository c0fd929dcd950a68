import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";

const FONTS = ["latin", "latin-ext", "vietnamese", "greek", "cyrillic"].flatMap((script) =>
  [400, 600].map((weight) => `@fontsource/inter/files/inter-${script}-${weight}-normal.woff2`),
);

/** What `src/cli/png.ts` reads to draw a PNG file. */
const pngFiles: Plugin = {
  name: "png-files",
  generateBundle() {
    for (const path of ["@resvg/resvg-wasm/index_bg.wasm", "@fontsource/inter/LICENSE", ...FONTS])
      this.emitFile({
        type: "asset",
        fileName: `png/${basename(path)}`,
        source: readFileSync(`node_modules/${path}`),
      });
  },
};

const bytecode: Plugin = {
  name: "bytecode",
  writeBundle() {
    execFileSync(process.execPath, ["scripts/record-bytecode.js"], { stdio: ["ignore", "ignore", "pipe"] });
  },
};

// Everything but `dependencies` is bundled, so an installed copy needs none of the browser's packages.
// Each command is imported lazily, so a run loads only the one that it uses.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  plugins: [pngFiles, bytecode],
  // The package's build for Node is CommonJS, all of which would be run at every start.
  resolve: { alias: { yaml: resolve("node_modules/yaml/browser/index.js") } },
  ssr: { noExternal: true, external: ["open", "sirv"] },
  build: {
    ssr: "src/cli/main.ts",
    ssrEmitAssets: true,
    outDir: "dist/cli",
    target: "node20",
    minify: true,
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      output: {
        // Node 20 can keep the bytecode of scripts, but not of ES modules. See `bin/load.js`.
        format: "cjs",
        dynamicImportInCjs: false,
        codeSplitting: {
          groups: ["re2js", "yaml"].map((name) => ({
            name: `on-use-${name}`,
            test: `node_modules/${name}/`,
          })),
        },
        entryFileNames: "[name].cjs",
        // Chunks stay beside it, so that the built app is at the same relative path from any of them.
        chunkFileNames: "[name]-[hash].cjs",
      },
    },
  },
});
