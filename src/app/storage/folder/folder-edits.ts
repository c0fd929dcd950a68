import type { Document } from "../../../io/document";
import type { FileChange } from "../../../io/folder-protocol";
import { changesBetween, type Texts } from "../../../io/stored-files";
import { withChanges } from "../../../edit/operations/apply";
import type { UnsavedEdit } from "../records/record-format";

type Changes = ReadonlyMap<string, string | null>;

/** How a document differs from a folder: what is unsaved, and what was changed on both sides. */
export class FolderEdits {
  #disk: Texts;
  #unsaved: Changes = new Map();
  /** For each file that was changed on both sides, the text that they started from. */
  readonly #conflicts = new Map<string, string | null>();

  constructor(disk: Texts) {
    this.#disk = disk;
  }

  get disk(): Texts {
    return this.#disk;
  }

  get conflicts(): Changes {
    return this.#conflicts;
  }

  /** Each unsaved file, against what the disk holds now. */
  changes(): FileChange[] {
    return Array.from(this.#unsaved, ([path, text]) => ({ path, base: this.#onDisk(path), text }));
  }

  /** Each unsaved file, against the text that its edit started from. */
  edits(): Map<string, UnsavedEdit> {
    return new Map(Array.from(this.#unsaved, ([path, text]) => [path, { base: this.#baseOf(path), text }]));
  }

  /** Takes in the document. Returns the files whose edits were undone, and that should now follow the disk. */
  compare(document: Document): Changes {
    this.#unsaved = changesBetween(this.#disk, document);
    const toApply = new Map<string, string | null>();
    for (const [path, base] of this.#conflicts) {
      const mine = this.#unsaved.get(path);
      if (mine === base) toApply.set(path, this.#onDisk(path));
      if (mine === base || mine === undefined) this.#conflicts.delete(path);
    }
    return toApply;
  }

  /** Takes in outside changes. Returns those that the document should take, since it has no edits there. */
  receive(changes: Changes): Changes {
    const toApply = new Map<string, string | null>();
    for (const [path, text] of changes) {
      if (text === this.#onDisk(path)) continue;
      const base = this.#baseOf(path);
      if (!this.#unsaved.has(path)) toApply.set(path, text);
      else if (text === base) this.#conflicts.delete(path);
      else this.#conflicts.set(path, base);
    }
    if (changes.size > 0) this.#disk = withChanges(this.#disk, changes);
    return toApply;
  }

  /** Records what a save has written. */
  wrote(changes: readonly FileChange[]): void {
    this.#disk = withChanges(this.#disk, new Map(changes.map(({ path, text }) => [path, text])));
  }

  /** Takes stored edits in place of the present ones. Returns the texts that the document should take. */
  restore(edits: ReadonlyMap<string, UnsavedEdit>): Changes {
    const texts = new Map(Array.from(this.#unsaved.keys(), (path) => [path, this.#onDisk(path)]));
    this.#conflicts.clear();
    for (const [path, { base, text }] of edits) {
      texts.set(path, text);
      if (base !== this.#onDisk(path)) this.#conflicts.set(path, base);
    }
    return texts;
  }

  /** Says which text a file's edit starts from. With any but the disk's, the file is in conflict. */
  setBase(path: string, base: string | null): void {
    if (base === this.#onDisk(path)) this.#conflicts.delete(path);
    else this.#conflicts.set(path, base);
  }

  #onDisk(path: string): string | null {
    return this.#disk.get(path) ?? null;
  }

  #baseOf(path: string): string | null {
    const base = this.#conflicts.get(path);
    return base === undefined ? this.#onDisk(path) : base;
  }
}
