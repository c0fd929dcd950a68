import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import { reportFailure } from "../state/notices";
import { DialogBoundary } from "./DialogBoundary";
import { showOverlay, usePanes } from "./panes";

const useLoaded = create<Partial<typeof import("./OverlayDialog")>>(() => ({}));

async function load(): Promise<void> {
  const { OverlayDialog } = await import("./OverlayDialog");
  useLoaded.setState({ OverlayDialog });
}

/** Fetched as Ctrl goes down, and shown without Suspense's delay, so that no letter typed after Ctrl+K is lost. */
function loadAhead(event: KeyboardEvent): void {
  if (event.key === "Control" || event.key === "Meta") load().catch(() => undefined);
}

export function Overlays(): ReactNode {
  const overlay = usePanes((state) => state.overlay);
  const { OverlayDialog } = useLoaded();
  useEffect(() => {
    window.addEventListener("keydown", loadAhead);
    return () => window.removeEventListener("keydown", loadAhead);
  }, []);
  useEffect(() => {
    if (!overlay) return;
    load().catch((error: unknown) => {
      showOverlay(undefined);
      reportFailure(error);
    });
  }, [overlay]);
  if (!overlay || !OverlayDialog) return null;
  return (
    <DialogBoundary onClose={() => showOverlay(undefined)}>
      <OverlayDialog overlay={overlay} />
    </DialogBoundary>
  );
}
