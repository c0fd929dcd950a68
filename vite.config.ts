import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { drawingsPlugin } from "./scripts/drawings-plugin";
import { CONTENT_SECURITY_POLICY } from "./src/model/input/content-security-policy";

/** The policy is in the page, so that it holds on any static host. The dev server needs inline scripts. */
function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    apply: "build",
    transformIndexHtml: () => [
      { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY } },
    ],
  };
}

export default defineConfig({
  base: "./",
  plugins: [react(), drawingsPlugin(), contentSecurityPolicy()],
  worker: { format: "es" },
  build: {
    outDir: "dist/app",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // Monaco's core is one large chunk that loads lazily; e2e/first-load.spec.ts guards the rest.
    chunkSizeWarningLimit: 4000,
  },
});
