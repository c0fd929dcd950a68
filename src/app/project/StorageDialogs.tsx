import type { ReactNode } from "react";
import { FileNameDialog } from "../files/FileNameDialog";
import { ModuleDialog } from "../files/ModuleDialog";
import { AddFilesDialog } from "../open/AddFilesDialog";
import { OpenDialog } from "../open/OpenDialog";
import { PasteDialog } from "../open/PasteDialog";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { downloadFilesAction } from "../storage/actions";
import { ChangesDialog } from "./ChangesDialog";
import { ConflictDialog } from "./ConflictDialog";
import { closeDialog, type StorageDialog, showDialog } from "../storage/state/dialogs";
import { NameDialog } from "../storage/NameDialog";
import { ProjectsDialog } from "./ProjectsDialog";
import { attempt, renameProject } from "./manage-projects";

function LeaveDialog({ leave }: { readonly leave: () => void }): ReactNode {
  const leaveAnyway = (): void => {
    leave();
    closeDialog();
  };
  return (
    <Dialog
      title="This project's changes are not saved"
      description="The browser could not store them. They are lost if you open another project now."
      onClose={closeDialog}
      footer={
        <>
          <Button onClick={closeDialog}>Stay</Button>
          <Button variant="danger" onClick={leaveAnyway}>
            Leave anyway
          </Button>
          <Button variant="primary" onClick={downloadFilesAction.run}>
            {downloadFilesAction.title}
          </Button>
        </>
      }
    />
  );
}

export function StorageDialogs({ dialog }: { readonly dialog: StorageDialog }): ReactNode {
  switch (dialog.kind) {
    case "open":
      return <OpenDialog />;
    case "paste":
      return <PasteDialog />;
    case "add-files":
      return <AddFilesDialog imported={dialog.imported} />;
    case "projects":
      return <ProjectsDialog />;
    case "changes":
      return <ChangesDialog />;
    case "conflicts":
      return <ConflictDialog />;
    case "modules":
      return <ModuleDialog />;
    case "file-name":
      return <FileNameDialog path={dialog.path} />;
    case "leave":
      return <LeaveDialog leave={dialog.leave} />;
    case "rename-project":
      return (
        <NameDialog
          title="Rename project"
          label="Project name"
          initial={dialog.name}
          confirm="Rename"
          onConfirm={(name) =>
            void attempt(renameProject(dialog.id, name)).then(() => showDialog(dialog.returnTo))
          }
          onClose={() => showDialog(dialog.returnTo)}
        />
      );
  }
}
