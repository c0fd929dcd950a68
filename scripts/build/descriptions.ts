import type { Plugin } from "vite";
import { descriptionFiles } from "../descriptions/files";

const DIR = "descriptions/";

/** Gives the app the descriptions that the aws and azurerm schemas lack. */
export function descriptionsPlugin(): Plugin {
  return {
    name: "groundplan-descriptions",
    async configureServer(server) {
      const files = await descriptionFiles();
      server.middlewares.use(`/${DIR}`, (request, response, next) => {
        const bytes = files.get(request.url?.slice(1) ?? "");
        if (bytes) response.end(bytes);
        else next();
      });
    },
    async generateBundle() {
      for (const [path, source] of await descriptionFiles())
        this.emitFile({ type: "asset", fileName: DIR + path, source });
    },
  };
}
