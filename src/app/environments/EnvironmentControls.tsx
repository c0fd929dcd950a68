import { lazy, type ReactNode, Suspense } from "react";
import { isBlank } from "../state/blank";
import { useStore } from "../state/store";
import { DialogBoundary } from "../ui/DialogBoundary";
import { showEnvironmentDialog, useEnvironments } from "./state";

const EnvironmentSwitch = lazy(async () => ({
  default: (await import("./EnvironmentSwitch")).EnvironmentSwitch,
}));
const EnvironmentDialog = lazy(async () => ({
  default: (await import("./EnvironmentDialog")).EnvironmentDialog,
}));

const close = (): void => showEnvironmentDialog(undefined);

/** The top bar's part. An empty project has nothing to switch, so the first load does without it. */
export function EnvironmentControls(): ReactNode {
  const blank = useStore(isBlank);
  const dialog = useEnvironments((state) => state.dialog);
  return (
    <>
      <Suspense>{!blank && <EnvironmentSwitch />}</Suspense>
      {dialog && (
        <DialogBoundary onClose={close}>
          <EnvironmentDialog isNew={dialog === "new"} onClose={close} />
        </DialogBoundary>
      )}
    </>
  );
}
