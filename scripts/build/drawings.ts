import type { Plugin } from "vite";
import { drawIcons } from "../icons/artwork";
import { drawPreviews } from "../templates/previews";

async function drawAll(): Promise<Map<string, string>> {
  const icons = await drawIcons();
  const under = (dir: string, drawings: ReadonlyMap<string, string>): [string, string][] =>
    [...drawings].map(([name, svg]) => [`${dir}/${name}.svg`, svg]);
  return new Map([...under("icons", icons), ...under("templates", drawPreviews(icons))]);
}

/** Gives the app each icon and template preview as a file of its own, so that it fetches only those in view. */
export function drawingsPlugin(): Plugin {
  return {
    name: "groundplan-drawings",
    async configureServer(server) {
      const drawings = await drawAll();
      server.middlewares.use((request, response, next) => {
        const svg = drawings.get(request.url?.slice(1) ?? "");
        if (svg) response.setHeader("Content-Type", "image/svg+xml").end(svg);
        else next();
      });
    },
    async generateBundle() {
      for (const [fileName, source] of await drawAll()) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
