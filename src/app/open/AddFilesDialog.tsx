import type { ReactNode } from "react";
import { fileKind } from "../../terraform/file-kinds";
import type { ImportedProject } from "../../io/import-project";
import { isLayoutPath } from "../../io/stored-files";
import { transaction } from "../../edit/operations/apply";
import { whyNotNewFile } from "../../edit/operations/files";
import { joinPath } from "../../terraform/paths";
import { counted, listed } from "../../terraform/wording";
import { run } from "../state/editing";
import { notify } from "../ui/notices";
import { useStore } from "../state/store";
import { closeDialog } from "../storage/state/dialogs";
import { browserSession } from "../storage/session";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { openImported, summarised } from "./open-files";

function movedInto<T>(dir: string, files: ReadonlyMap<string, T>): Map<string, T> {
  return new Map(
    [...files].flatMap(([path, file]) => (isLayoutPath(path) ? [] : [[joinPath(dir, path), file]])),
  );
}

/** Loose files could be a project of their own, or more files for this one. */
export function AddFilesDialog({ imported }: { readonly imported: ImportedProject }): ReactNode {
  const dir = useStore((state) => state.module.dir);
  const present = useStore((state) => state.document.files);
  const files = movedInto(dir, imported.texts);
  const replaced = [...files.keys()].filter((path) => present.has(path));
  const add = (): void => {
    closeDialog();
    const label = `Add ${listed([...files.keys()])}`;
    const added = [...files.keys()].filter((path) => !present.has(path) && fileKind(path) !== "lock");
    const outcome = run(
      (context) =>
        added.map((path) => whyNotNewFile(context, path)).find(Boolean) ?? transaction(label, { files }),
    );
    if (outcome.kind === "transaction") browserSession()?.addAssets(movedInto(dir, imported.assets));
    const reasons = imported.unreadable.map(({ reason }) => reason);
    if (reasons.length > 0) notify(summarised(reasons), { tone: "warning" });
  };
  const isSafe = files.size > 0 && replaced.length === 0;
  const footer = (
    <>
      <Button variant={isSafe ? "secondary" : "primary"} onClick={() => void openImported(imported)}>
        Open as a new project
      </Button>
      <Button variant={isSafe ? "primary" : "secondary"} disabled={files.size === 0} onClick={add}>
        Add to this module
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Open ${counted(imported.texts.size, "file")}`}
      description={listed([...imported.texts.keys()], 6)}
      onClose={closeDialog}
      footer={footer}
    >
      {replaced.length > 0 && (
        <Banner tone="warning">Adding replaces {listed(replaced)}, which you can undo.</Banner>
      )}
    </Dialog>
  );
}
