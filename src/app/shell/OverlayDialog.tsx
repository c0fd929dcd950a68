import type { ReactNode } from "react";
import { CommandPalette } from "../actions/CommandPalette";
import { ShortcutsSheet } from "../actions/ShortcutsSheet";
import { TemplatesDialog } from "../templates/TemplatesDialog";
import { allActions } from "./all-actions";
import { type Overlay, showOverlay } from "./panes";
import { commandsAction } from "./shell-actions";

function close(): void {
  showOverlay(undefined);
}

export function OverlayDialog({ overlay }: { readonly overlay: Overlay }): ReactNode {
  switch (overlay) {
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
      return <TemplatesDialog onClose={close} />;
  }
}
