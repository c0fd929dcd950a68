import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import { reportFailure } from "../ui/notices";
import { DialogBoundary } from "../ui/DialogBoundary";
import { showOverlay, usePanes } from "../state/panes";

/** Not `lazy`, whose delay would lose the letters typed just after Ctrl+K. */
const useLoaded = create<Partial<typeof import("./OverlayDialog")>>(() => ({}));

export async function loadOverlays(): Promise<void> {
  const { OverlayDialog } = await import("./OverlayDialog");
  useLoaded.setState({ OverlayDialog });
}

function close(): void {
  showOverlay(undefined);
}

/** Keys meant for a dialog that is still loading must not reach the field or the canvas behind it. */
function blockKey(event: KeyboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
  if (event.key === "Escape") close();
}

export function Overlays(): ReactNode {
  const overlay = usePanes((state) => state.overlay);
  const { OverlayDialog } = useLoaded();
  const isLoading = overlay !== undefined && !OverlayDialog;
  useEffect(() => {
    if (!isLoading) return undefined;
    loadOverlays().catch((error: unknown) => {
      close();
      reportFailure(error);
    });
    window.addEventListener("keydown", blockKey, { capture: true });
    return () => window.removeEventListener("keydown", blockKey, { capture: true });
  }, [isLoading]);
  if (!overlay || !OverlayDialog) return null;
  return (
    <DialogBoundary onClose={close}>
      <OverlayDialog overlay={overlay} onClose={close} />
    </DialogBoundary>
  );
}
