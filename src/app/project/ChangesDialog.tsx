import { Check } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import type { FileChange } from "../../io/folder-protocol";
import { isLayoutPath, layoutFrom } from "../../io/stored-files";
import { transaction } from "../../edit/operations/apply";
import { dirOf } from "../../terraform/paths";
import { counted } from "../../terraform/wording";
import { run } from "../state/editing";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Placeholder } from "../ui/Placeholder";
import { saveAction } from "../storage/actions";
import { closeDialog } from "../storage/state/dialogs";
import styles from "../storage/dialogs.module.css";
import { applyStored } from "../storage/state/document-bridge";
import { FileDiff } from "./FileDiff";
import { folderSession } from "../storage/session";
import { useStorage } from "../storage/state/status";

// The edits must be shown even if the server has stopped, and no more code can be fetched.
const UnsavedLosses = lazy<() => ReactNode>(() =>
  import("../moves/UnsavedLosses").then(
    (loaded) => ({ default: loaded.UnsavedLosses }),
    () => ({ default: () => null }),
  ),
);

/** A step that can be undone, except for another module's layout, which no step can hold. */
function discard({ path, base }: FileChange): void {
  if (!isLayoutPath(path)) folderSession()?.choose(path, base, `Discarded the changes to ${path}.`);
  else if (dirOf(path) !== useStore.getState().module.dir) applyStored(new Map([[path, base]]));
  else run(() => transaction(`Discard changes to ${path}`, { layout: layoutFrom(base) }));
}

export function ChangesDialog(): ReactNode {
  const unsaved = useStorage((state) => state.folder?.unsaved) ?? [];
  const unreadable = useStorage((state) => state.unreadable);
  const root = useStorage((state) => state.servedRoot);
  const footer = (
    <Button variant="primary" onClick={saveAction.run}>
      Save {counted(unsaved.length, "file")}
    </Button>
  );
  return (
    <Dialog
      size="lg"
      title="Review changes"
      description={`What Save will write to ${root}.`}
      onClose={closeDialog}
      footer={unsaved.length > 0 && footer}
    >
      {unsaved.length === 0 && (
        <Placeholder icon={Check}>The folder holds everything that you see.</Placeholder>
      )}
      {/* Takes the focus first, so that Enter doesn't discard a file's changes. */}
      <div className={styles.stack} role="group" aria-label="Changed files" tabIndex={0}>
        <Suspense>
          <UnsavedLosses />
        </Suspense>
        {unsaved.map((change) => (
          <FileDiff
            key={change.path}
            title={change.path}
            before={change.base}
            after={change.text}
            isUnreadable={unreadable.some(({ path }) => path === change.path)}
            action={
              <Button
                size="sm"
                variant="ghost"
                aria-label={`Discard changes to ${change.path}`}
                onClick={() => discard(change)}
              >
                Discard
              </Button>
            }
          />
        ))}
      </div>
    </Dialog>
  );
}
