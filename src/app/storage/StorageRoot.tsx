import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { DropTarget } from "../open/DropTarget";
import { useStorageDialog } from "./dialogs";
import { useStorage } from "./status";

const loadDialogs = () => import("./StorageDialogs");
const StorageDialogs = lazy(async () => ({ default: (await loadDialogs()).StorageDialogs }));

export function StorageRoot(): ReactNode {
  const dialog = useStorageDialog((state) => state.dialog);
  const hasEdits = useStorage((state) => state.keeping === "saving" || Boolean(state.folder?.unsaved.length));
  useEffect(() => {
    // These are needed most when the server has stopped, and then they could no longer be fetched.
    if (hasEdits) void Promise.allSettled([loadDialogs(), import("./rescue")]);
  }, [hasEdits]);
  return (
    <>
      <DropTarget />
      <Suspense>{dialog && <StorageDialogs dialog={dialog} />}</Suspense>
    </>
  );
}
