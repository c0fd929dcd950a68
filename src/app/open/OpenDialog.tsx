import { FileArchive, FolderOpen } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef, useState } from "react";
import { pasteAction, projectsAction } from "../storage/actions";
import { closeDialog } from "../storage/state/dialogs";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import styles from "./OpenDialog.module.css";
import { openItems } from "./opening";

export function OpenDialog(): ReactNode {
  const folderInput = useRef<HTMLInputElement>(null);
  const filesInput = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState<string>();
  const open = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const files = [...(target.files ?? [])];
    // Lets the same file be picked again, once it has been fixed.
    target.value = "";
    setRefusal(undefined);
    if (files.length > 0) openItems(files, setRefusal);
  };
  return (
    <Dialog
      size="md"
      title="Open a project"
      description="Groundplan works on a copy in this browser. Nothing is uploaded."
      onClose={closeDialog}
      footer={[projectsAction, pasteAction].map((action) => (
        <Button key={action.id} icon={action.icon} onClick={action.run}>
          {action.title}
        </Button>
      ))}
    >
      <div className={styles.zone}>
        <p>Drop a folder, Terraform files or a zip anywhere on the page, or</p>
        <div className={styles.buttons}>
          <Button variant="primary" icon={FolderOpen} onClick={() => folderInput.current?.click()}>
            Choose a folder
          </Button>
          <Button icon={FileArchive} onClick={() => filesInput.current?.click()}>
            Choose files or a zip
          </Button>
        </div>
        <input hidden ref={filesInput} type="file" aria-label="Files" multiple onChange={open} />
        <input
          hidden
          ref={folderInput}
          type="file"
          aria-label="Folder"
          {...{ webkitdirectory: "" }}
          onChange={open}
        />
      </div>
      {refusal && (
        <Banner tone="danger" className={styles.below}>
          {refusal}
        </Banner>
      )}
      <p className={styles.below}>
        To edit a folder in place, so that Save writes to its files, run <code>groundplan ./folder</code>{" "}
        instead.
      </p>
    </Dialog>
  );
}
