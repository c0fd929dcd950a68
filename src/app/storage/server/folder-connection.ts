import type { FolderState } from "../../../io/folder-protocol";
import { messageOf } from "../../../io/input-error";
import {
  adoptSharedToken,
  ConnectionError,
  fetchFolder,
  pageToken,
  shareToken,
  watchFolder,
} from "./server-client";

export type ConnectionStatus =
  | { readonly state: "open" | "stopped" | "restarted" }
  /** The server runs, and can't read the folder: it has grown past a limit, say. */
  | { readonly state: "refused"; readonly reason: string };

interface Listener {
  /** With `isWhole`, a file that is not listed is gone. */
  onState(state: FolderState, isWhole: boolean): void;
  onConnection(connection: ConnectionStatus): void;
}

const RECONNECT_MS = 1000;

/** Brings changes in a served folder to the page, and finds the server again after it has stopped. */
export class FolderConnection {
  readonly #root: string;
  readonly #listener: Listener;
  #revision: number;
  #token = pageToken();
  #events: EventSource | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #pendingRefresh: Promise<void> | undefined;
  readonly #closed = new AbortController();

  constructor(first: FolderState, listener: Listener) {
    this.#root = first.root;
    this.#revision = first.revision;
    this.#listener = listener;
    shareToken(first.root);
    this.#listen();
    const { signal } = this.#closed;
    // Network drives and containers' mounts often send no events.
    window.addEventListener("focus", () => void this.refresh(), { signal });
    document.addEventListener("visibilitychange", () => this.#listen(), { signal });
  }

  /** Requests go one at a time, so that the page's own save is never taken for an outside change. */
  enqueue<T>(request: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(request);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  refresh(): Promise<void> {
    this.#pendingRefresh ??= this.enqueue(() => {
      this.#pendingRefresh = undefined;
      return this.#fetch();
    });
    return this.#pendingRefresh;
  }

  close(): void {
    this.#closed.abort();
    this.#events?.close();
    clearTimeout(this.#timer);
  }

  /** A browser keeps six connections to a server. If hidden tabs held them all, no tab could save. */
  #listen(): void {
    if (document.hidden) this.#events?.close();
    else if (!this.#events || this.#events.readyState === EventSource.CLOSED)
      this.#events = watchFolder(() => void this.refresh());
  }

  async #fetch(): Promise<void> {
    // Each run of the server counts revisions afresh.
    const isWhole = this.#token !== pageToken();
    try {
      const state = await fetchFolder(isWhole ? 0 : this.#revision);
      if (this.#closed.signal.aborted) return;
      if (state?.root !== this.#root) throw new ConnectionError("restarted");
      this.#token = pageToken();
      this.#revision = state.revision;
      this.#listener.onState(state, isWhole);
      this.#listener.onConnection({ state: "open" });
      this.#listen();
    } catch (error) {
      if (!this.#closed.signal.aborted) await this.#recover(error);
    }
  }

  async #recover(error: unknown): Promise<void> {
    if (!(error instanceof ConnectionError)) {
      return this.#listener.onConnection({ state: "refused", reason: messageOf(error) });
    }
    this.#events?.close();
    if (error.connection === "restarted" && adoptSharedToken(this.#root)) return this.#fetch();
    this.#listener.onConnection({ state: error.connection });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.refresh(), RECONNECT_MS);
  }
}
