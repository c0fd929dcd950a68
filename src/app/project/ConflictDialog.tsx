import { type ReactNode, useEffect, useMemo } from "react";
import type { FileChange } from "../../io/folder-protocol";
import { parseLayout } from "../../io/layout-file";
import { isLayoutPath } from "../../io/stored-files";
import { counted } from "../../terraform/wording";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { closeDialog } from "../storage/state/dialogs";
import styles from "../storage/dialogs.module.css";
import { FileDiff } from "./FileDiff";
import { mergeTexts } from "../storage/folder/merge";
import { folderSession } from "../storage/session";
import { useStorage } from "../storage/state/status";

interface ConflictProps {
  readonly change: FileChange;
  /** The text that both sides started from. */
  readonly start: string | null;
  readonly others: number;
}

function Conflict({ change: { path, base: theirs, text: mine }, start, others }: ConflictProps): ReactNode {
  const merged = useMemo(() => {
    if (start === null || mine === null || theirs === null) return undefined;
    const text = mergeTexts(start, mine, theirs);
    return text !== undefined && isLayoutPath(path) && typeof parseLayout(text) === "string"
      ? undefined
      : text;
  }, [path, start, mine, theirs]);
  const choose = (text: string | null) => () => folderSession()?.resolve(path, text);
  const footer = (
    <>
      <span className={styles.first}>{others > 0 && `${counted(others, "more file")} after this one`}</span>
      <Button onClick={choose(theirs)}>Use the disk's version</Button>
      <Button onClick={choose(mine)}>Keep my version</Button>
      {merged !== undefined && (
        <Button variant="primary" onClick={choose(merged)}>
          Keep both changes
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      size="lg"
      title={`${path} was also changed outside Groundplan`}
      description="Choose what to go on with. The file on disk stays as it is until you next save."
      onClose={closeDialog}
      footer={footer}
    >
      {/* Takes the focus first, so that Enter doesn't choose a version. */}
      <div className={styles.pair} role="group" aria-label="Both versions" tabIndex={0}>
        <FileDiff title="On disk" before={start} after={theirs} />
        <FileDiff title="My version" before={start} after={mine} />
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
    <Conflict
      change={change}
      start={folder.conflicts.get(change.path) ?? null}
      others={folder.conflicts.size - 1}
    />
  );
}
