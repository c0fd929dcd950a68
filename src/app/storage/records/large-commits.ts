/**
 * IndexedDB copies a whole text to store it, which for a large file takes longer than the rest of a keystroke.
 * So a worker is sent just the edit, and applies it to the stored text. What is stored is the same either way.
 */
import { difference } from "../../../hcl/edit";
import type { Commit, EditsCommit } from "./database";
import { isUnsavedEdit, type RecordEntry, textOfEntry } from "./record-format";

/** In characters. */
const LARGE_TEXT = 100_000;

let worker: Worker | "failed" | undefined;
let queue: Promise<unknown> = Promise.resolve();

function isLarge(entry: RecordEntry | undefined): boolean {
  return (textOfEntry(entry)?.length ?? 0) >= LARGE_TEXT;
}

function start(): Worker | "failed" {
  try {
    const started = new Worker(new URL("./commit.worker.ts", import.meta.url), { type: "module" });
    started.addEventListener("error", () => (worker = "failed"));
    return started;
  } catch {
    return "failed";
  }
}

/** Starts the worker ahead of the first edit, which then needn't wait for it. */
export function prepareFor(entries: Iterable<RecordEntry>): void {
  if (!worker && [...entries].some(isLarge)) worker = start();
}

function send(commit: EditsCommit): Promise<boolean> {
  return new Promise((resolve) => {
    const target = (worker ??= start());
    if (target === "failed") return resolve(false);
    target.onmessage = ({ data }: MessageEvent<boolean>) => resolve(data);
    target.onerror = () => resolve(false);
    target.postMessage(commit);
  });
}

/**
 * Says whether the commit is stored. If it isn't, nothing was written. `stored` are the entries of the revision that
 * the commit follows. It is undefined for a commit that is more than edits of texts, or in which none is large.
 */
export function commitAsEdits(
  { id, after, entries, changed }: Commit,
  stored: ReadonlyMap<string, RecordEntry>,
): Promise<boolean> | undefined {
  const paths = [...changed];
  if (!paths.some((path) => isLarge(entries.get(path)))) return undefined;
  prepareFor(entries.values());
  const edits: EditsCommit["edits"][number][] = [];
  for (const path of paths) {
    const [old, entry] = [stored.get(path), entries.get(path)];
    const [before, text] = [textOfEntry(old), textOfEntry(entry)];
    const baseOf = (each: RecordEntry | undefined): unknown => isUnsavedEdit(each) && each.base;
    if (before === undefined || text === undefined || baseOf(old) !== baseOf(entry)) return undefined;
    edits.push({ path, length: before.length, edit: difference(before, text) });
  }
  const result = queue.then(() => send({ id, after, edits }));
  queue = result;
  return result;
}
