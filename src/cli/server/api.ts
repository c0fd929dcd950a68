import type { IncomingMessage, ServerResponse } from "node:http";
import * as v from "valibot";
import type { FileChange } from "../../io/folder-protocol";
import type { Revision } from "../../io/git-protocol";
import { InputError } from "../../io/input-error";
import { MAX_PROJECT_BYTES } from "../../io/limits";
import { writeRefusal } from "../folder/boundary";
import { Repository } from "../git/repository";
import { installedPrograms, ModuleInstaller } from "./get-modules";
import { HttpError } from "./guards";
import { FileQueries, PreviewFiles } from "./preview-files";
import { providerSchemaOf } from "./provider-schema";
import { saveChanges } from "./save";
import { installedScanners, runScanner } from "./scan";
import type { ServedFolder } from "./served-folder";
import { FolderWatcher } from "./watcher";

/** A save carries each changed file twice: as it was, and as it should be. */
const MAX_REQUEST_BYTES = 2 * MAX_PROJECT_BYTES;

const Changes = v.array(
  v.object({ path: v.string(), base: v.nullable(v.string()), text: v.nullable(v.string()) }),
);

const FilesRequest = v.object({
  dir: v.string(),
  unsaved: Changes,
  queries: FileQueries,
  commit: v.optional(v.string()),
});

/** The routes under `/api/`. Requests reach them only after every guard. */
export class FolderApi {
  readonly #folder: ServedFolder;
  readonly #files: PreviewFiles;
  readonly #watcher: FolderWatcher;
  readonly #installer = new ModuleInstaller();

  constructor(folder: ServedFolder) {
    this.#folder = folder;
    this.#files = new PreviewFiles(folder);
    this.#watcher = new FolderWatcher(this.#files.names);
  }

  async answer(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const folder = this.#folder;
    const dir = url.searchParams.get("dir") ?? "";
    switch (`${request.method} ${url.pathname}`) {
      case "GET /api/folder": {
        const state = folder.stateSince(Number(url.searchParams.get("since")) || 0);
        this.#watch();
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
      case "POST /api/files": {
        const answers = this.#files.answer(await readBody(request, FilesRequest, "a list of files to read"));
        this.#watch();
        return sendJson(response, answers);
      }
      case "GET /api/refs":
        return sendJson(response, Repository.at(folder.root)?.refs() ?? null);
      case "GET /api/revision": {
        const { commit, files, unreadable } = folder.revision(url.searchParams.get("ref") ?? "");
        return sendJson(response, { commit, files: [...files], unreadable } satisfies Revision);
      }
      case "GET /api/programs":
        return sendJson(response, installedPrograms());
      case "POST /api/modules":
        return this.#getModules(dir, url.searchParams.get("program") ?? "", response);
      case "GET /api/scanners":
        return sendJson(response, installedScanners());
      case "POST /api/scan":
        return this.#scan(dir, url.searchParams.get("scanner") ?? "", response);
      default:
        throw new HttpError(404, "There is nothing at this address.");
    }
  }

  close(): void {
    this.#watcher.close();
  }

  #watch(): void {
    this.#watcher.watchOnly(new Set([...this.#folder.watchedFolders(), ...this.#files.folders]));
  }

  #realFolder(dir: string): string {
    const real = this.#folder.rescan().folders.get(dir);
    if (real === undefined) throw new HttpError(404, "The project has no such folder.");
    return real;
  }

  async #getModules(dir: string, program: string, response: ServerResponse): Promise<void> {
    const real = this.#realFolder(dir);
    const refusal = writeRefusal(this.#folder.boundary, real);
    if (refusal) throw new InputError(`Nothing is installed in ${dir}, because ${refusal}.`);
    response.setHeader("Content-Type", "application/x-ndjson");
    await this.#installer.run(real, program, signalOf(response), (event) =>
      response.write(`${JSON.stringify(event)}\n`),
    );
    response.end();
  }

  async #scan(dir: string, scanner: string, response: ServerResponse): Promise<void> {
    const real = this.#realFolder(dir);
    const refusal = writeRefusal(this.#folder.boundary, real);
    if (refusal) throw new InputError(`Nothing is run in ${dir}, because ${refusal}.`);
    sendJson(response, await runScanner(real, scanner, signalOf(response)));
  }

  #streamChanges(response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream" }).write(": open\n\n");
    response.on(
      "close",
      this.#watcher.subscribe(() => response.write("data: changed\n\n")),
    );
  }

  async #sendSchema(dir: string, response: ServerResponse): Promise<void> {
    const schema = await providerSchemaOf(this.#realFolder(dir), signalOf(response));
    response.writeHead(200, { "Content-Type": "application/json" }).end(schema);
  }
}

export function sendJson(response: ServerResponse, value: unknown): void {
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(value));
}

/** Aborts when the page no longer waits for the answer. */
function signalOf(response: ServerResponse): AbortSignal {
  const abandoned = new AbortController();
  response.on("close", () => abandoned.abort());
  return abandoned.signal;
}

function readChanges(request: IncomingMessage): Promise<FileChange[]> {
  return readBody(request, Changes, "a list of file changes");
}

async function readBody<Body>(
  request: IncomingMessage,
  schema: v.GenericSchema<unknown, Body>,
  expected: string,
): Promise<Body> {
  const length = Number(request.headers["content-length"]);
  if (Number.isNaN(length)) throw new HttpError(411, "The request must state its length.");
  if (length > MAX_REQUEST_BYTES) throw new HttpError(413, "The changes are larger than a project may be.");
  const chunks: Buffer[] = await request.toArray();
  try {
    return v.parse(schema, JSON.parse(Buffer.concat(chunks).toString()));
  } catch {
    throw new HttpError(400, `The request is not ${expected}.`);
  }
}
