import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

/** Results that are appended to a file as they come, so that an interrupted run resumes where it stopped. */
export class Journal<Entry> {
  private readonly entries = new Map<string, Entry>();

  /** Without a path, it lasts only as long as the process. */
  constructor(private readonly path?: string) {
    if (path === undefined) return;
    mkdirSync(dirname(path), { recursive: true });
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    for (
      let start = 0, end = bytes.indexOf("\n");
      end >= 0;
      start = end + 1, end = bytes.indexOf("\n", start)
    ) {
      try {
        this.entries.set(...(JSON.parse(bytes.toString("utf8", start, end)) as [string, Entry]));
      } catch {
        // A line that an interruption cut short is probed again.
      }
    }
  }

  get(key: string): Entry | undefined {
    return this.entries.get(key);
  }

  record(entries: readonly (readonly [string, Entry])[]): void {
    for (const [key, entry] of entries) this.entries.set(key, entry);
    if (this.path) appendFileSync(this.path, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  }
}
