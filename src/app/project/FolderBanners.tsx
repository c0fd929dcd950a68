import type { ReactNode } from "react";
import type { SaveResult } from "../../io/folder-protocol";
import { listed } from "../../terraform/wording";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { downloadFilesAction, saveAction } from "../storage/actions";
import { showDialog } from "../storage/state/dialogs";
import type { ConnectionStatus } from "../storage/server/folder-connection";
import { useStorage } from "../storage/state/status";

function connectionText(connection: ConnectionStatus): string | undefined {
  switch (connection.state) {
    case "open":
      return undefined;
    case "stopped":
      return "The Groundplan server has stopped. Your edits are kept in this browser: start it again to save them.";
    case "restarted":
      return "The server is running again. Open the new address that it printed, and your unsaved edits will be there.";
    case "refused":
      return `The folder can't be read any more. ${connection.reason}`;
  }
}

function failureText({ written, failed }: SaveResult): string {
  const reasons = [...new Set(failed.map(({ reason }) => reason))].slice(0, 3).map((reason) => {
    const paths = failed.filter((failure) => failure.reason === reason).map(({ path }) => path);
    return `Could not write ${listed(paths)}: ${reason}.`;
  });
  const rest =
    written.length > 0
      ? `Written: ${listed(written, 8)}. The other edits are still here.`
      : "Nothing was written, and your edits are still here.";
  return [...reasons, rest].join(" ");
}

function smallButton(title: string, onClick: () => void): ReactNode {
  return (
    <Button size="sm" onClick={onClick}>
      {title}
    </Button>
  );
}

export function FolderBanners(): ReactNode {
  const folder = useStorage((state) => state.folder);
  if (!folder) return null;
  const connection = connectionText(folder.connection);
  const conflicts = [...folder.conflicts.keys()];
  return (
    <>
      {connection && (
        <Banner flush tone="danger" actions={smallButton(downloadFilesAction.title, downloadFilesAction.run)}>
          {connection}
        </Banner>
      )}
      {folder.failedSave && (
        <Banner flush tone="danger" actions={smallButton("Try again", saveAction.run)}>
          {failureText(folder.failedSave)}
        </Banner>
      )}
      {conflicts.length > 0 && (
        <Banner
          flush
          tone="warning"
          actions={smallButton("Compare", () => showDialog({ kind: "conflicts" }))}
        >
          {listed(conflicts)} changed on disk while you were editing. Both versions are kept until you choose.
        </Banner>
      )}
    </>
  );
}
