import { type ReactNode, useEffect } from "react";
import type { FileChange } from "../../io/folder-protocol";
import { counted } from "../../terraform/wording";
import { downloadFilesAction } from "../storage/actions";
import styles from "../storage/dialogs.module.css";
import { folderSession } from "../storage/session";
import { closeDialog } from "../storage/state/dialogs";
import { useStorage } from "../storage/state/status";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { FileDiff } from "./FileDiff";
import { useMergeDraft } from "./merge-draft";
import { MergeEditor } from "./MergeEditor";

interface ConflictProps {
  readonly change: FileChange;
  /** The text that both sides started from. */
  readonly start: string | null;
  readonly others: number;
}

function FileConflict({
  change: { path, base: theirs, text: mine },
  start,
  others,
}: ConflictProps): ReactNode {
  const unreadable = useStorage((state) => state.unreadable.find((file) => file.path === path));
  const draft = useMergeDraft(path, start, mine, theirs);
  const choose = (text: string | null, done: string) => () => folderSession()?.choose(path, text, done);
  const footer = (
    <>
      <span className={styles.first}>{others > 0 && `${counted(others, "more file")} after this one`}</span>
      <Button onClick={choose(theirs, `Took the disk's version of ${path}.`)}>Use the disk's version</Button>
      {unreadable ? (
        <Button onClick={downloadFilesAction.run}>{downloadFilesAction.title}</Button>
      ) : (
        <Button onClick={choose(mine, `Kept your version of ${path}.`)}>Keep my version</Button>
      )}
      {draft && (
        <Button variant="primary" disabled={draft.hasMarkers} onClick={choose(draft.text, `Merged ${path}.`)}>
          Use the merged text
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      size="lg"
      title={`${path} was also changed outside Groundplan`}
      description="You can undo any choice here. The file on disk stays as it is until you next save."
      onClose={closeDialog}
      footer={footer}
    >
      {/* Takes the focus first, so that Enter doesn't choose a version. */}
      <div className={styles.stack} role="group" aria-label="Both versions" tabIndex={0}>
        {unreadable && (
          <Banner tone="warning">
            {unreadable.reason} Your edits are kept, and are merged with it once it can be read.
          </Banner>
        )}
        {draft && <MergeEditor path={path} draft={draft} />}
        <div className={styles.pair}>
          <FileDiff title="On disk" before={start} after={theirs} isUnreadable={unreadable !== undefined} />
          <FileDiff title="My version" before={start} after={mine} />
        </div>
      </div>
    </Dialog>
  );
}

export function ConflictDialog(): ReactNode {
  const folder = useStorage((state) => state.folder);
  const change = folder?.unsaved.find(({ path }) => folder.conflicts.has(path));
  useEffect(() => {
    if (!change) closeDialog();
  }, [change]);
  if (!folder || !change) return null;
  return (
    <FileConflict
      change={change}
      start={folder.conflicts.get(change.path) ?? null}
      others={folder.conflicts.size - 1}
    />
  );
}
