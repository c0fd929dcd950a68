import react from "@vitejs/plugin-react";
import { defineConfig, runnerImport } from "vite";

// These reach into src/, whose imports have no file extensions. Vite warns of each one in a plain import.
const { module: own } = await runnerImport<typeof import("./scripts/build/plugins")>(
  "./scripts/build/plugins.ts",
);

export default defineConfig(({ command }) => ({
  base: "./",
  // A build would otherwise list every icon.
  logLevel: command === "build" ? "warn" : "info",
  plugins: [react(), own.plugins],
  worker: { format: "es" },
  build: {
    outDir: "dist/app",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // A dependency carries a directive for the React Compiler, which is not in use.
    rolldownOptions: {
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
    },
    // Monaco's core is one large chunk that loads lazily; e2e/first-load.spec.ts guards the rest.
    chunkSizeWarningLimit: 4000,
  },
}));
