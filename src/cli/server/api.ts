import type { IncomingMessage, ServerResponse } from "node:http";
import * as v from "valibot";
import type { FileChange } from "../../io/folder-protocol";
import { MAX_PROJECT_BYTES } from "../../io/limits";
import { HttpError } from "./guards";
import { providerSchemaOf } from "./provider-schema";
import { saveChanges } from "./save";
import type { ServedFolder } from "./served-folder";
import { FolderWatcher } from "./watcher";

/** A save carries each changed file twice: as it was, and as it should be. */
const MAX_REQUEST_BYTES = 2 * MAX_PROJECT_BYTES;

const Changes = v.array(
  v.object({ path: v.string(), base: v.nullable(v.string()), text: v.nullable(v.string()) }),
);

/** The routes under `/api/`. Requests reach them only after every guard. */
export class FolderApi {
  readonly #folder: ServedFolder;
  readonly #watcher = new FolderWatcher();

  constructor(folder: ServedFolder) {
    this.#folder = folder;
  }

  async answer(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const folder = this.#folder;
    const dir = url.searchParams.get("dir") ?? "";
    switch (`${request.method} ${url.pathname}`) {
      case "GET /api/folder": {
        const state = folder.stateSince(Number(url.searchParams.get("since")) || 0);
        this.#watcher.watchOnly(folder.watchedFolders());
        return sendJson(response, state);
      }
      case "GET /api/events":
        return this.#streamChanges(response);
      case "POST /api/save":
        return sendJson(response, saveChanges(folder, await readChanges(request)));
      case "POST /api/assets":
        return sendJson(response, folder.assets(dir, await readChanges(request)));
      case "POST /api/schema":
        return this.#sendSchema(dir, response);
      default:
        throw new HttpError(404, "There is nothing at this address.");
    }
  }

  close(): void {
    this.#watcher.close();
  }

  #streamChanges(response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream" }).write(": open\n\n");
    response.on(
      "close",
      this.#watcher.subscribe(() => response.write("data: changed\n\n")),
    );
  }

  async #sendSchema(dir: string, response: ServerResponse): Promise<void> {
    const real = this.#folder.rescan().folders.get(dir);
    if (real === undefined) throw new HttpError(404, "The project has no such folder.");
    const abandoned = new AbortController();
    response.on("close", () => abandoned.abort());
    const schema = await providerSchemaOf(real, abandoned.signal);
    response.writeHead(200, { "Content-Type": "application/json" }).end(schema);
  }
}

export function sendJson(response: ServerResponse, value: unknown): void {
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(value));
}

async function readChanges(request: IncomingMessage): Promise<FileChange[]> {
  const length = Number(request.headers["content-length"]);
  if (Number.isNaN(length)) throw new HttpError(411, "The request must state its length.");
  if (length > MAX_REQUEST_BYTES) throw new HttpError(413, "The changes are larger than a project may be.");
  const chunks: Buffer[] = await request.toArray();
  try {
    return v.parse(Changes, JSON.parse(Buffer.concat(chunks).toString()));
  } catch {
    throw new HttpError(400, "The request is not a list of file changes.");
  }
}
