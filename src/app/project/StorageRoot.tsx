import { lazy, type ReactNode, useEffect } from "react";
import { DropTarget } from "../open/DropTarget";
import { DialogBoundary } from "../ui/DialogBoundary";
import { closeDialog, useStorageDialog } from "../storage/state/dialogs";
import { useStorage } from "../storage/state/status";

const loadDialogs = () => import("./StorageDialogs");
const StorageDialogs = lazy(async () => ({ default: (await loadDialogs()).StorageDialogs }));

export function StorageRoot(): ReactNode {
  const dialog = useStorageDialog((state) => state.dialog);
  const hasProject = useStorage((state) => state.storeStatus !== "unused" || state.folder !== undefined);
  useEffect(() => {
    // These are needed most when the server has stopped, and then they could no longer be fetched.
    if (hasProject) void Promise.allSettled([loadDialogs(), import("../storage/recovery-downloads")]);
  }, [hasProject]);
  return (
    <>
      <DropTarget />
      {dialog && (
        <DialogBoundary onClose={closeDialog}>
          <StorageDialogs dialog={dialog} />
        </DialogBoundary>
      )}
    </>
  );
}
