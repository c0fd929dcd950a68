import type { FileAnswer, FileQuery } from "../../../io/file-protocol";
import { MAX_PROJECT_FILES } from "../../../io/limits";
import type { ProjectFiles } from "../../../terraform/preview/types";
import { fromBase64 } from "../server/server-client";

interface Entry {
  readonly query: FileQuery;
  value?: Uint8Array | readonly string[] | "missing" | undefined;
  digest?: string | undefined;
  /** The configuration that didn't name the path. An edit may. */
  unnamedIn?: object | undefined;
}

export interface FileServer {
  fetch(queries: readonly FileQuery[]): Promise<readonly FileAnswer[]>;
  /** A new object after each edit. */
  configuration(): object;
  /** Some answer is no longer what it was. */
  onChange(): void;
}

/** Long enough to gather all that one pass of the preview asks for, and a burst of typing. */
const BATCH_MS = 80;

/** What the server has said about the files that the preview reads. A file is unknown until its answer is in. */
export class ServedFiles {
  readonly #server: FileServer;
  readonly #entries = new Map<string, Entry>();
  readonly #wanted = new Set<Entry>();
  #isFetching = false;

  constructor(server: FileServer) {
    this.#server = server;
  }

  readonly read: ProjectFiles["read"] = (path) => {
    const value = this.#valueOf({ path });
    return value instanceof Uint8Array || value === "missing" ? value : undefined;
  };

  readonly list: ProjectFiles["list"] = (path, depth) => {
    const value = this.#valueOf({ path, depth: depth === Infinity ? null : depth });
    return Array.isArray(value) ? value : undefined;
  };

  /** Asks about everything again. What is known stays in use meanwhile. */
  refresh(): void {
    for (const entry of this.#entries.values()) this.#want(entry);
  }

  #valueOf(query: FileQuery): Entry["value"] {
    const key = `${query.depth} ${query.path}`;
    const known = this.#entries.get(key);
    const entry = known ?? { query };
    this.#entries.set(key, entry);
    if (!known || (known.unnamedIn && known.unnamedIn !== this.#server.configuration())) this.#want(entry);
    return entry.value;
  }

  #want(entry: Entry): void {
    this.#wanted.add(entry);
    if (!this.#isFetching) void this.#fetchWanted();
  }

  async #fetchWanted(): Promise<void> {
    this.#isFetching = true;
    while (this.#wanted.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, BATCH_MS));
      const batch = [...this.#wanted].slice(0, MAX_PROJECT_FILES);
      for (const entry of batch) this.#wanted.delete(entry);
      const configuration = this.#server.configuration();
      // A lost connection has its own banner, and its return brings a refresh.
      const answers = await this.#server
        .fetch(batch.map(({ query, digest }) => ({ ...query, digest })))
        .catch((): FileAnswer[] => []);
      const changed = batch.filter((entry, index) => accept(entry, answers[index], configuration));
      const isOutdated =
        configuration !== this.#server.configuration() && batch.some((entry) => entry.unnamedIn);
      if (changed.length > 0 || isOutdated) this.#server.onChange();
    }
    this.#isFetching = false;
  }
}

/** Says whether the entry's value has changed. */
function accept(entry: Entry, answer: FileAnswer | undefined, configuration: object): boolean {
  if (!answer || answer.kind === "unchanged") return false;
  const before = entry.value;
  entry.digest = "digest" in answer ? answer.digest : undefined;
  entry.unnamedIn = answer.kind === "unnamed" ? configuration : undefined;
  if (answer.kind === "file") entry.value = fromBase64(answer.base64);
  else if (answer.kind === "listing") entry.value = answer.paths;
  else entry.value = answer.kind === "missing" ? "missing" : undefined;
  return entry.value !== before;
}
