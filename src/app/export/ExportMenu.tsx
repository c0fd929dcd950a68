import { Download } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { menuItem } from "../actions/menu-item";
import { pictureActions } from "../canvas/actions";
import { drawnView, useView } from "../state/views";
import { DialogBoundary } from "../ui/DialogBoundary";
import { Button } from "../ui/Button";
import { Menu, type MenuEntry } from "../ui/Menu";
import { Spinner } from "../ui/Spinner";
import { exportActions } from "./actions";
import { dropPending, FORK_NOTE, useExporting } from "./pending";

const ExportDialog = lazy(async () => ({ default: (await import("./ExportDialog")).ExportDialog }));

function entries(): MenuEntry[] {
  const pictures = drawnView() === "blocks" ? pictureActions : useView.getState().pictureActions;
  return [
    ...exportActions.map((action) => ({ ...menuItem(action), label: action.name })),
    { note: FORK_NOTE },
    ...(pictures.length > 0 ? (["separator"] as const) : []),
    ...pictures.map((action) => ({ ...menuItem(action), label: action.name })),
  ];
}

export function ExportMenu(): ReactNode {
  const { busy, pending } = useExporting();
  const trigger = (
    <Button variant="primary" icon={busy ? undefined : Download} aria-busy={busy}>
      {busy && (
        <span aria-hidden>
          <Spinner />
        </span>
      )}
      Export
    </Button>
  );
  return (
    <>
      <Menu align="end" trigger={trigger} entries={entries} />
      {pending && (
        <DialogBoundary onClose={dropPending}>
          <ExportDialog pending={pending} />
        </DialogBoundary>
      )}
    </>
  );
}
