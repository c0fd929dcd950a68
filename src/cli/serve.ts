import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import type Open from "open";
import { InputError } from "../io/input-error";
import { APP_DIR } from "./app-dir";
import type { ExitStatus, ServeOptions } from "./commands";
import { realFolder } from "./folder/read-project";
import { ServedFolder } from "./server/served-folder";
import { DEFAULT_PORT, startServer } from "./server/server";

export async function runServe({ dir, port, open }: ServeOptions): Promise<ExitStatus> {
  // `groundplan valdate` and `groundplan help` end up here.
  if (dir !== undefined && /^[a-z]+$/.test(dir) && !existsSync(resolveFromCaller(dir)))
    throw new InputError(`There is no command or folder "${dir}". See groundplan --help.`);
  const folder = dir === undefined ? undefined : new ServedFolder(realFolder(resolveFromCaller(dir)));
  // A folder past the limits is refused here, in the terminal, and not by a page that fails to load.
  folder?.rescan();
  if (!existsSync(join(APP_DIR, "index.html")))
    throw new InputError("The app is not built. Run npm run build.");

  // Closing the server also ends what it runs, which has a process group of its own and hears no signal.
  const stopped = new Promise((stop) =>
    process.once("SIGINT", stop).once("SIGTERM", stop).once("SIGHUP", stop),
  );
  const server = await startServer({ appDir: APP_DIR, folder, port });
  const lines = [`Groundplan is ${folder ? `editing ${folder.root}` : "running"}. Ctrl+C stops it.`];
  if (port === undefined && server.port !== DEFAULT_PORT) {
    lines.push(
      `Port ${DEFAULT_PORT} is in use, so this is port ${server.port}. Browser projects and unsaved edits belong to a port:`,
      `those from port ${DEFAULT_PORT} don't show here.`,
    );
  }
  console.log([...lines, "", `  ${server.url}`, ""].join("\n"));
  if (open) await openBrowser(server.url);

  await stopped;
  server.close();
  return 0;
}

/** `npm start` runs in the checkout, wherever it was typed. */
function resolveFromCaller(dir: string): string {
  const { npm_package_name: name, npm_lifecycle_event: script, INIT_CWD: typedIn } = process.env;
  return name === "groundplan" && script === "start" && typedIn ? resolve(typedIn, dir) : dir;
}

async function openBrowser(url: string): Promise<void> {
  const explain = (): void => console.error("No browser could be opened. Open the address above yourself.");
  try {
    // It is an ES module, and the bundle's own way of importing one takes it for CommonJS.
    const { default: open } = createRequire(import.meta.url)("open") as { default: typeof Open };
    (await open(url)).on("error", explain);
  } catch {
    explain();
  }
}
