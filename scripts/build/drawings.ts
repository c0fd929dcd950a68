import type { Plugin } from "vite";
import { drawIcons } from "../icons/artwork";
import { drawPreviews } from "../templates/previews";

// Drawn as this module loads, since the loader that imports the icons is closed after that.
const icons = await drawIcons();

function drawAll(): Map<string, string> {
  const under = (dir: string, drawings: ReadonlyMap<string, string>): [string, string][] =>
    [...drawings].map(([name, svg]) => [`${dir}/${name}.svg`, svg]);
  return new Map([...under("icons", icons), ...under("templates", drawPreviews(icons))]);
}

/** Gives the app each icon and template preview as a file of its own, so that it fetches only those in view. */
export function drawingsPlugin(): Plugin {
  return {
    name: "groundplan-drawings",
    configureServer(server) {
      const drawings = drawAll();
      server.middlewares.use((request, response, next) => {
        const svg = drawings.get(request.url?.slice(1) ?? "");
        if (svg) response.setHeader("Content-Type", "image/svg+xml").end(svg);
        else next();
      });
    },
    generateBundle() {
      for (const [fileName, source] of drawAll()) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
