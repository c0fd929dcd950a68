import type { Asset } from "../../../io/assets";
import { layoutOf } from "../../../io/document";
import { printLayout } from "../../../io/layout-file";
import { readText } from "../../../io/read-text";
import { changesBetween, differences, layoutProblemsIn } from "../../../io/stored-files";
import { fileKind, type UnreadableFile } from "../../../terraform/file-kinds";
import { dirOf } from "../../../terraform/paths";
import { withChanges } from "../../../edit/operations/apply";
import { notify } from "../../ui/notices";
import { useStore } from "../../state/store";
import { applyStored, openStored } from "../state/document-bridge";
import { rememberProject } from "./last-project";
import { type RecordEntry, isAsset, type StoredRecord } from "../records/record-format";
import { type StoreStatus, RecordSync } from "../records/record-sync";
import { useStorage } from "../state/status";

export function newProjectId(): string {
  // Not `randomUUID`, which a static host without HTTPS doesn't have.
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function textsOf(entries: ReadonlyMap<string, RecordEntry>): Map<string, string> {
  return new Map([...entries].filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

/** A Terraform file that could not be read is stored as bytes, so a reload must not make it look checked. */
function unreadableAmong(entries: ReadonlyMap<string, RecordEntry>): UnreadableFile[] {
  return [...entries].flatMap(([path, entry]) => {
    const content = isAsset(entry) && fileKind(path) ? readText(path, entry.bytes) : undefined;
    return content?.readable === false ? [{ path, reason: content.reason }] : [];
  });
}

/** A project that lives in the browser store, and is saved there after every change. */
export class BrowserSession {
  #record: RecordSync;
  #texts: ReadonlyMap<string, string>;
  readonly #unsubscribe: () => void;

  /** Opens a stored record, or else a new project with these entries. An empty one is stored once it changes. */
  constructor(id: string, name: string, start: StoredRecord | ReadonlyMap<string, RecordEntry>) {
    const record = "header" in start ? start : undefined;
    const entries = "header" in start ? start.entries : start;
    useStorage.setState({
      id,
      name,
      storeStatus: record ? "saved" : "unused",
      folder: undefined,
      unreadable: unreadableAmong(entries),
      layoutProblems: layoutProblemsIn(textsOf(entries)),
    });
    this.#record = this.#startSync(id, record);
    this.#texts = textsOf(entries);
    this.#unsubscribe = openStored(id, this.#texts, () => this.#store());
    if (record) rememberProject(id);
    else this.#record.change(entries);
    useStorage.setState({ assets: this.otherFiles() });
  }

  /** The files that came with the project and are not Terraform's. */
  otherFiles(): Map<string, Asset> {
    return new Map([...this.#record.entries].filter((entry): entry is [string, Asset] => isAsset(entry[1])));
  }

  async assets(dir: string): Promise<Map<string, Asset>> {
    const { matchesPattern, assetPatterns } = await import("../../../io/assets");
    const patterns = assetPatterns(useStore.getState().project, dir);
    return new Map(
      [...this.otherFiles()].filter(([path]) => patterns.some((pattern) => matchesPattern(pattern, path))),
    );
  }

  /** `null` deletes one. */
  addAssets(assets: ReadonlyMap<string, Asset | null>): void {
    this.#record.change([...assets].filter(([path]) => !this.#texts.has(path)));
    useStorage.setState({ assets: this.otherFiles() });
  }

  async settled(): Promise<boolean> {
    const sync = this.#record;
    // A write that another tab has overtaken goes on in a copy.
    return (await sync.settled()) || (sync !== this.#record && this.settled());
  }

  /** Writes the present positions over a layout file that can't be read. */
  replaceLayout(path: string): void {
    this.#write(new Map([[path, printLayout(layoutOf(useStore.getState().document, dirOf(path)))]]));
    useStorage.setState({ layoutProblems: layoutProblemsIn(this.#texts) });
  }

  storeBeforeClosing(): boolean {
    return this.#record.storeBeforeClosing();
  }

  close(): void {
    this.#unsubscribe();
    this.#record.close();
  }

  #startSync(id: string, record: StoredRecord | undefined): RecordSync {
    return new RecordSync(id, record, {
      name: () => useStorage.getState().name,
      onStatus: (storeStatus) => this.#onStatus(storeStatus),
      onOtherTabCommit: (entries) => {
        const before = this.#texts;
        this.#texts = textsOf(entries);
        useStorage.setState({ layoutProblems: layoutProblemsIn(this.#texts), assets: this.otherFiles() });
        applyStored(differences(before, this.#texts));
      },
    });
  }

  #store(): void {
    const changes = changesBetween(this.#texts, useStore.getState().document);
    for (const path of useStorage.getState().layoutProblems.keys()) changes.delete(path);
    if (changes.size > 0) this.#write(changes);
  }

  #write(changes: ReadonlyMap<string, string | null>): void {
    this.#texts = withChanges(this.#texts, changes);
    this.#record.change(changes);
  }

  #onStatus(storeStatus: StoreStatus): void {
    if (storeStatus === "outdated") return this.#continueAsCopy();
    // Before the commit, so that a page killed just after it still opens this project next time.
    if (storeStatus === "saving" || storeStatus === "saved") rememberProject(this.#record.id);
    useStorage.setState({ storeStatus });
  }

  /** Two tabs changed the project at once. Neither's work is thrown away, and nobody has to choose. */
  #continueAsCopy(): void {
    const { entries } = this.#record;
    const original = useStorage.getState().name;
    const id = newProjectId();
    const name = `${original} (this tab's copy)`;
    this.#record.close();
    this.#record = this.#startSync(id, undefined);
    useStorage.setState({ id, name });
    this.#record.change(entries);
    notify(`Another tab changed “${original}” first, so this tab now works on a copy.`, { tone: "warning" });
  }
}
