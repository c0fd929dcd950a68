import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Tree, temporaryFolder, writeTree } from "../../tests/support/folder";
import { type Serving, startGroundplan } from "../../tests/support/groundplan";
import { test as base } from "./test";

export interface Served {
  readonly dir: string;
  /** The run that was started last. */
  server: Serving;
  read(path: string): string;
  write(tree: Tree): void;
  /** Starts it again on the same port, with a new token. */
  start(): Promise<void>;
}

/** `test`, with `serve(files)`: runs the built `groundplan` on a new folder, and opens the page on it. */
export const test = base.extend<{ serve: (tree: Tree, env?: NodeJS.ProcessEnv) => Promise<Served> }>({
  serve: async ({ page }, use) => {
    const cleanups: (() => unknown)[] = [];
    await use(async (tree, env) => {
      const dir = join(
        temporaryFolder({}, (remove) => cleanups.push(remove)),
        "my infra",
      );
      writeTree(dir, tree);
      const served: Served = {
        dir,
        server: await startGroundplan([dir, "--port", "0"], { env }),
        read: (path) => readFileSync(join(dir, path), "utf8"),
        write: (files) => writeTree(dir, files),
        async start() {
          served.server = await startGroundplan([dir, "--port", served.server.port], { env });
        },
      };
      cleanups.unshift(() => served.server.stop());
      await page.goto(served.server.url);
      return served;
    });
    for (const cleanup of cleanups) await cleanup();
  },
});
