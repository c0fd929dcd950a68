import type { ReactNode } from "react";
import { CommandPalette } from "../actions/CommandPalette";
import { ShortcutsSheet } from "../actions/ShortcutsSheet";
import { TemplatesDialog } from "../templates/TemplatesDialog";
import { allActions } from "./all-actions";
import type { Overlay } from "../state/panes";
import { commandsAction } from "./shell-actions";

interface OverlayDialogProps {
  readonly overlay: Overlay;
  readonly onClose: () => void;
}

export function OverlayDialog({ overlay, onClose }: OverlayDialogProps): ReactNode {
  switch (overlay) {
    case "commands":
      return (
        <CommandPalette
          actions={allActions().filter((action) => action !== commandsAction)}
          onClose={onClose}
        />
      );
    case "shortcuts":
      return <ShortcutsSheet actions={allActions()} onClose={onClose} />;
    case "templates":
      return <TemplatesDialog onClose={onClose} />;
  }
}
