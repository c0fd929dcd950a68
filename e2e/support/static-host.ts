import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const SUB_PATH = "/tools/groundplan/";

/** Serves a folder as any static host would: on a free port, under a sub-path, with no API. */
export async function startStaticHost(dir: string): Promise<{ url: string; close: () => void }> {
  const serve = sirv(dir, { etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    serve(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    close: () => server.close().closeAllConnections(),
  };
}
