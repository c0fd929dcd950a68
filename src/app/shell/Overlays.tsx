import { lazy, type ReactNode, Suspense } from "react";
import { CommandPalette } from "../actions/CommandPalette";
import { ShortcutsSheet } from "../actions/ShortcutsSheet";
import { allActions } from "./all-actions";
import { showOverlay, usePanes } from "./panes";
import { commandsAction } from "./shell-actions";

const TemplatesDialog = lazy(async () => ({
  default: (await import("../templates/TemplatesDialog")).TemplatesDialog,
}));

function close(): void {
  showOverlay(undefined);
}

export function Overlays(): ReactNode {
  switch (usePanes((state) => state.overlay)) {
    // Not lazy: what is typed straight after Ctrl+K must reach it.
    case "commands":
      return (
        <CommandPalette
          actions={allActions().filter((action) => action !== commandsAction)}
          onClose={close}
        />
      );
    case "shortcuts":
      return <ShortcutsSheet actions={allActions()} onClose={close} />;
    case "templates":
      return (
        <Suspense>
          <TemplatesDialog onClose={close} />
        </Suspense>
      );
    case undefined:
      return null;
  }
}
