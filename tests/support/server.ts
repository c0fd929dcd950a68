import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { ServedFolder } from "../../src/cli/server/served-folder";
import { startServer } from "../../src/cli/server/server";
import type { FileChange, FolderState, SaveResult } from "../../src/io/folder-protocol";
import { type Tree, temporaryFolder } from "./folder";

interface Sent {
  headers?: Record<string, string>;
  body?: unknown;
  token?: string;
}

/** Starts the real server on loopback, on the folder `served` of a new tree. */
export async function serve(tree: Tree, served = "repo") {
  const top = temporaryFolder(
    { "app/index.html": "<title>app</title>", "app/main.js": "", ...tree },
    onTestFinished,
  );
  const folder = new ServedFolder(join(top, served));
  const server = await startServer({ appDir: join(top, "app"), folder, port: 0 });
  onTestFinished(() => server.close());
  const ownToken = new URL(server.url).searchParams.get("token")!;

  /** Sends the path as it is written, which `fetch` would tidy. */
  async function send(path: string, { headers, body, token = ownToken }: Sent = {}) {
    const outgoing = request({
      host: "127.0.0.1",
      port: server.port,
      path: `${path}${path.includes("?") ? "&" : "?"}token=${token}`,
      method: body === undefined ? "GET" : "POST",
      headers,
    }).end(body === undefined ? undefined : JSON.stringify(body));
    const [response] = (await once(outgoing, "response")) as [IncomingMessage];
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }

  return {
    ...server,
    send,
    path: (path: string) => join(top, path),
    state: async (since = 0): Promise<FolderState> =>
      JSON.parse((await send(`/api/folder?since=${since}`)).text),
    save: async (...body: FileChange[]): Promise<SaveResult> =>
      JSON.parse((await send("/api/save", { body })).text),
  };
}
