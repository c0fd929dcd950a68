import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { CONTENT_SECURITY_POLICY } from "../../src/io/content-security-policy";
import { drawingsPlugin } from "./drawings";

const LICENCES = "LICENSES.md";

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

/** Fonts come in through CSS, where Vite's list of licences doesn't look. */
function fontLicences(): Plugin {
  return {
    name: "font-licences",
    config: () => ({ build: { license: { fileName: LICENCES } } }),
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const list = bundle[LICENCES];
        if (list?.type !== "asset") throw new Error(`The build has no ${LICENCES}.`);
        const texts = ["@fontsource-variable/inter", "@fontsource-variable/jetbrains-mono"].map(
          (name) => `## ${name} (OFL-1.1)\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`,
        );
        list.source = [Buffer.from(list.source).toString(), ...texts].join("\n");
      },
    },
  };
}

/** @public Loaded by name in vite.config.ts. */
export const plugins: Plugin[] = [drawingsPlugin(), contentSecurityPolicy(), fontLicences()];
