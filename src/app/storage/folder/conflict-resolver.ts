/** Ends conflicts between the document and the disk. Each ending is a step in the history, so it can be undone. */
import type { UndoStep } from "../../../edit/history";
import { parseFile } from "../../../hcl/parse";
import { printLayout } from "../../../io/layout-file";
import { mergeLayouts } from "../../../io/merge/merge-layout";
import { mapVersions, mergeTexts, type Versions } from "../../../io/merge/merge-text";
import { blockNames, replaceEdit } from "../../../io/merge/moved-blocks";
import { isLayoutPath, layoutFrom } from "../../../io/stored-files";
import { dirOf } from "../../../terraform/paths";
import { listed } from "../../../terraform/wording";
import { recordFileChoice } from "../../state/documents";
import { undoOffer } from "../../state/editing";
import { useStore } from "../../state/store";
import { notify } from "../../ui/notices";
import { applyStored } from "../state/document-bridge";
import type { FolderEdits } from "./folder-edits";

/** The text that a file's edit starts from, before and after a choice. */
interface BaseChange {
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
  isApplied: boolean;
}

export class ConflictResolver {
  readonly #edits: FolderEdits;
  /** By a step's patches, which stay the same object when the history is trimmed. */
  readonly #baseChanges = new WeakMap<UndoStep["patches"], BaseChange>();

  constructor(edits: FolderEdits) {
    this.#edits = edits;
  }

  /** Gives an unsaved file this text, and ends any conflict in it. `done` says so to the user. */
  choose(path: string, text: string | null, done: string): void {
    const edits = this.#edits.edits();
    const before = edits.get(path)?.base ?? null;
    const after = this.#edits.disk.get(path) ?? null;
    const { files, movedBack } = replaceEdit(edits, path, text);
    recordFileChoice(`Choose a version of ${path}`, files, ({ patches }) => {
      if (before !== after) this.#baseChanges.set(patches, { path, before, after, isApplied: false });
    });
    const deleted = this.#deletedBlocks(path, before);
    const sentences = [
      done,
      movedBack.length > 0 && `That also undid the move of ${listed(movedBack)}.`,
      deleted.length > 0 && `Saving will delete ${listed(deleted)}, which the disk's version added.`,
    ];
    notify(sentences.filter(Boolean).join(" "), {
      tone: deleted.length > 0 ? "warning" : "info",
      ...undoOffer(),
    });
  }

  /** Merges a file without asking, if the two sides changed different things. */
  mergeIfClean(path: string): void {
    const edit = this.#edits.edits().get(path);
    if (!edit || !this.#edits.conflicts.has(path)) return;
    const theirs = this.#edits.disk.get(path) ?? null;
    if (isLayoutPath(path)) {
      const layouts = mapVersions({ base: edit.base, mine: edit.text, theirs }, layoutFrom);
      this.#edits.setBase(path, theirs);
      return applyStored(new Map([[path, printLayout(mergeLayouts(layouts))]]));
    }
    if (edit.text === null || theirs === null) return;
    const merged = cleanMerge(path, { base: edit.base ?? "", mine: edit.text, theirs });
    if (merged !== undefined)
      this.choose(path, merged, `${path} changed on disk. Your edits were merged with it.`);
  }

  /** Call it after each change to the document. Undoing a choice brings its conflict back, so no save hides it. */
  followHistory(): void {
    const { past, future } = useStore.getState().history;
    for (const [stack, isApplied] of [
      [past, true],
      [future, false],
    ] as const) {
      const change = stack && this.#baseChanges.get(stack.step.patches);
      if (!change || change.isApplied === isApplied) continue;
      change.isApplied = isApplied;
      this.#edits.setBase(change.path, isApplied ? change.after : change.before);
    }
  }

  /** Blocks that were added to a file outside, perhaps by a move, and that are now in no file of its module. */
  #deletedBlocks(path: string, base: string | null): string[] {
    const known = new Set(blockNames(base));
    const added = blockNames(this.#edits.disk.get(path) ?? null).filter((name) => !known.has(name));
    if (added.length === 0) return [];
    const files = [...useStore.getState().document.files].filter(([other]) => dirOf(other) === dirOf(path));
    const present = new Set(files.flatMap(([, text]) => blockNames(text)));
    return added.filter((name) => !present.has(name));
  }
}

function cleanMerge(path: string, versions: Versions<string>): string | undefined {
  const { conflicts, text } = mergeTexts(path, versions);
  if (conflicts.length > 0) return undefined;
  const merged = text(() => "");
  const isValid = (hcl: string): boolean => parseFile(hcl).errors.length === 0;
  return isValid(merged) || !isValid(versions.mine) || !isValid(versions.theirs) ? merged : undefined;
}
