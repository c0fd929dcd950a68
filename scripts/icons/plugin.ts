import type { Plugin } from "vite";
import { drawIcons } from "./artwork";

/** Gives the app each icon as a file of its own, `icons/<set>/<name>.svg`, so that it fetches only those in view. */
export function iconsPlugin(): Plugin {
  return {
    name: "groundplan-icons",
    async configureServer(server) {
      const icons = await drawIcons();
      server.middlewares.use("/icons", (request, response, next) => {
        const svg = icons.get(request.url?.slice(1).replace(/\.svg$/, "") ?? "");
        if (svg) response.setHeader("Content-Type", "image/svg+xml").end(svg);
        else next();
      });
    },
    async generateBundle() {
      for (const [name, source] of await drawIcons()) {
        this.emitFile({ type: "asset", fileName: `icons/${name}.svg`, source });
      }
    },
  };
}
