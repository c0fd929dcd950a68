import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { TOKEN_PARAMETER } from "../../io/folder-protocol";
import { InputError, messageOf } from "../../io/input-error";
import { causeOf, errorCode } from "../folder/system-error";
import { FolderApi, sendJson } from "./api";
import { checkHostAndOrigin, checkToken, HttpError, SECURITY_HEADERS } from "./guards";
import type { ServedFolder } from "./served-folder";

/** The browser keeps its projects by port, so the usual one must not vary. */
export const DEFAULT_PORT = 4763;
const PORTS_TO_TRY = 100;
const LOOPBACK = "127.0.0.1";

export interface ServerOptions {
  readonly appDir: string;
  readonly folder: ServedFolder | undefined;
  readonly port: number | undefined;
}

export interface RunningServer {
  /** The address that opens the app, token included. */
  readonly url: string;
  readonly port: number;
  close(): void;
}

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export async function startServer({ appDir, folder, port: wanted }: ServerOptions): Promise<RunningServer> {
  const token = randomBytes(24).toString("hex");
  const api = folder && new FolderApi(folder);
  const handle = handlerOf(appDir, api, token);
  const server = createServer((request, response) => {
    handle(request, response).catch((error: unknown) => sendError(response, error));
  });
  const { address, port } = await listen(server, wanted);
  return {
    url: `http://${address}:${port}/?${TOKEN_PARAMETER}=${token}`,
    port,
    close() {
      api?.close();
      server.close();
      server.closeAllConnections();
    },
  };
}

function handlerOf(appDir: string, api: FolderApi | undefined, token: string): Handler {
  // The app's files are listed once, here, so that no request's path is ever looked up on disk.
  const serveApp = sirv(appDir, { etag: true });
  return async (request, response) => {
    for (const [name, value] of SECURITY_HEADERS) response.setHeader(name, value);
    checkHostAndOrigin(request);
    const url = new URL(`http://${LOOPBACK}/${request.url?.slice(1)}`);
    const isApi = url.pathname.startsWith("/api/");
    // The app's own files hold no secret. Without a folder neither does its page, and a bookmark keeps working.
    if (isApi || (api && ["/", "/index.html"].includes(url.pathname))) checkToken(url, token);
    response.setHeader("Cache-Control", isApi ? "no-store" : "no-cache");
    if (isApi) return api ? api.answer(url, request, response) : sendJson(response, null);
    if (request.method !== "GET" && request.method !== "HEAD")
      throw new HttpError(405, "The app's files are read-only.");
    serveApp(request, response);
  };
}

function sendError(response: ServerResponse, error: unknown): void {
  const status = error instanceof HttpError ? error.status : error instanceof InputError ? 422 : 500;
  if (!response.headersSent) response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" });
  response.end(messageOf(error));
}

async function listen(server: Server, wanted: number | undefined): Promise<AddressInfo> {
  const first = wanted ?? DEFAULT_PORT;
  for (let port = first; ; port++) {
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return server.address() as AddressInfo;
    } catch (error) {
      if (errorCode(error) !== "EADDRINUSE")
        throw new InputError(`Can't listen on port ${port}: ${causeOf(error)}.`);
      if (wanted !== undefined || port === first + PORTS_TO_TRY) {
        throw new InputError(`Port ${port} is already in use. Choose another with --port.`);
      }
    }
  }
}
