import { Copy, Download, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Badge } from "../ui/Badge";
import { Banner } from "../ui/Banner";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Placeholder } from "../ui/Placeholder";
import { newProjectAction } from "../storage/actions";
import { closeDialog, showDialog } from "../storage/state/dialogs";
import styles from "../storage/dialogs.module.css";
import { attempt, deleteProject, duplicateProject, restoreProject } from "./manage-projects";
import { type ListedProject, listProjects } from "../storage/browser/project-list";
import { downloadRecord } from "../storage/recovery-downloads";
import { openStoredProject } from "../storage/session";
import { useStorage } from "../storage/state/status";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface RowProps {
  readonly project: ListedProject;
  readonly onDuplicate: () => void;
  readonly onDelete: () => void;
}

function Row({ project: { id, name, updatedAt, problem }, onDuplicate, onDelete }: RowProps): ReactNode {
  const isOpen = useStorage((state) => state.id === id);
  const open = (): void => {
    closeDialog();
    if (!isOpen) void attempt(openStoredProject(id));
  };
  const rename = (): void => showDialog({ kind: "rename-project", id, name, returnTo: { kind: "projects" } });
  return (
    <li className={styles.project}>
      <button type="button" className={styles.open} aria-label={`Open ${name}`} onClick={open}>
        <span className={styles.name}>{name}</span>
        {isOpen && <Badge tone="accent">Open</Badge>}
        {problem && <Badge tone="danger">{problem === "newer" ? "From a newer version" : "Damaged"}</Badge>}
        <span className={styles.date}>{updatedAt > 0 && DATE.format(updatedAt)}</span>
      </button>
      {problem ? (
        <IconButton
          icon={Download}
          label={`Download ${name}`}
          onClick={() => void attempt(downloadRecord(id, name))}
        />
      ) : (
        <>
          <IconButton icon={Pencil} label={`Rename ${name}`} onClick={rename} />
          <IconButton icon={Copy} label={`Duplicate ${name}`} onClick={onDuplicate} />
          <IconButton icon={Trash2} label={`Delete ${name}`} onClick={onDelete} />
        </>
      )}
    </li>
  );
}

export function ProjectsDialog(): ReactNode {
  const [projects, setProjects] = useState<readonly ListedProject[]>();
  const [deleted, setDeleted] = useState<readonly ListedProject[]>([]);
  useEffect(() => void attempt(listProjects().then(setProjects)), []);
  const change = (step: Promise<void>): void => void attempt(step.then(listProjects).then(setProjects));

  const remove = (project: ListedProject): void =>
    change(
      deleteProject(project.id).then((isDeleted) => {
        if (isDeleted) setDeleted((earlier) => [project, ...earlier]);
      }),
    );
  const restore = (project: ListedProject): void => {
    setDeleted(deleted.filter((other) => other !== project));
    change(restoreProject(project.id));
  };
  const create = (): void => {
    closeDialog();
    newProjectAction.run();
  };
  return (
    <Dialog
      size="md"
      title="Projects in this browser"
      description={`They are kept for ${location.host} only. Export one to keep it anywhere else.`}
      onClose={closeDialog}
      footer={
        <Button icon={newProjectAction.icon} onClick={create}>
          {newProjectAction.title}
        </Button>
      }
    >
      <div className={styles.stack}>
        {projects?.length === 0 && (
          <Placeholder title="No projects yet">A project is kept from its first change on.</Placeholder>
        )}
        <ul className={styles.projects}>
          {projects?.map((project) => (
            <Row
              key={project.id}
              project={project}
              onDuplicate={() => change(duplicateProject(project.id))}
              onDelete={() => remove(project)}
            />
          ))}
        </ul>
        {deleted.map((project) => (
          <Banner
            key={project.id}
            actions={
              <Button size="sm" onClick={() => restore(project)}>
                Undo
              </Button>
            }
          >
            Deleted “{project.name}”.
          </Banner>
        ))}
      </div>
    </Dialog>
  );
}
