import {
  type EncodedAsset,
  type FileChange,
  type FolderState,
  type SaveResult,
  TOKEN_PARAMETER,
} from "../../../io/folder-protocol";
import { InputError } from "../../../io/input-error";
import type { Asset } from "../../../io/assets";
import { readPreference, writePreference } from "../../ui/preferences";

/** `restarted`: a server answers at this address, but it has a new token. */
export class ConnectionError extends Error {
  readonly connection: "stopped" | "restarted";

  constructor(connection: "stopped" | "restarted") {
    super(`The Groundplan server has ${connection === "stopped" ? "stopped" : "been restarted"}.`);
    this.connection = connection;
  }
}

/** Absent on a static host, which has no API to ask. */
export function pageToken(): string | null {
  return new URL(location.href).searchParams.get(TOKEN_PARAMETER);
}

/** Lets a tab that outlived an earlier run of the server carry on with this one. */
export function shareToken(root: string): void {
  writePreference(`token:${root}`, pageToken() ?? "");
}

/** Takes the token that a newer tab on the same folder has shared, if there is one. */
export function adoptSharedToken(root: string): boolean {
  const token = readPreference(`token:${root}`);
  if (!token || token === pageToken()) return false;
  const url = new URL(location.href);
  url.searchParams.set(TOKEN_PARAMETER, token);
  history.replaceState(history.state, "", url);
  return true;
}

export function apiUrl(route: string, query: Record<string, string> = {}): string {
  return `api/${route}?${new URLSearchParams({ ...query, [TOKEN_PARAMETER]: pageToken() ?? "" })}`;
}

export async function call(
  url: string,
  body?: unknown,
  signal: AbortSignal | null = null,
): Promise<Response> {
  const init = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(url, { ...init, signal }).catch(() => {
    throw new ConnectionError("stopped");
  });
  if (response.status === 401) throw new ConnectionError("restarted");
  if (!response.ok) throw new InputError(await response.text());
  return response;
}

export async function fetchFolder(since: number): Promise<FolderState | null> {
  return (await call(apiUrl("folder", { since: String(since) }))).json();
}

export async function postSave(changes: readonly FileChange[]): Promise<SaveResult> {
  return (await call(apiUrl("save"), changes)).json();
}

export async function fetchAssets(dir: string, unsaved: readonly FileChange[]): Promise<Map<string, Asset>> {
  const assets: EncodedAsset[] = await (await call(apiUrl("assets", { dir }), unsaved)).json();
  return new Map(assets.map(({ path, base64, ...rest }) => [path, { ...rest, bytes: fromBase64(base64) }]));
}

/** Makes the server run `terraform` or `tofu`. */
export async function fetchProviderSchema(dir: string): Promise<Blob> {
  return (await call(apiUrl("schema", { dir }), {})).blob();
}

/** Calls back when the folder may have changed, and when the connection opens or breaks. */
export function watchFolder(listener: () => void): EventSource {
  const events = new EventSource(apiUrl("events"));
  for (const type of ["open", "message", "error"]) events.addEventListener(type, listener);
  return events;
}

export function fromBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
