import type { ReactNode } from "react";
import { messageOf } from "../../io/input-error";
import { createFiles } from "../../edit/operations/files";
import { run } from "../state/editing";
import { notify } from "../ui/notices";
import { useStore } from "../state/store";
import { showView } from "../state/views";
import { openNewProject, browserSession } from "../storage/session";
import { isBlank } from "../state/blank";
import { filesOf, TEMPLATES, type Template } from "./catalog";
import styles from "./TemplateGallery.module.css";
import { attempt, renameProject } from "../project/manage-projects";
import { UNTITLED } from "../storage/browser/project-list";
import { useStorage } from "../storage/state/status";

function nameOf({ cloud, title }: Template): string {
  return `${cloud} ${title.toLowerCase()}`;
}

/** An empty project, which may be a served folder, takes a template as a step that can be undone. */
async function fillProject(template: Template, files: ReadonlyMap<string, string>): Promise<void> {
  if (run(createFiles(files, "Start from a template")).kind === "refusal" || !browserSession()) return;
  const { id, name } = useStorage.getState();
  const isNamedByUser = name !== UNTITLED && !TEMPLATES.some((other) => nameOf(other) === name);
  if (id !== undefined && !isNamedByUser) await attempt(renameProject(id, nameOf(template)));
}

/** While one template loads, a second click would open it again as a new project. */
let isStarting = false;

async function start(template: Template): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  try {
    const files = await filesOf(template);
    if (isBlank(useStore.getState())) {
      showView("architecture");
      await fillProject(template, files);
    } else if (await openNewProject(nameOf(template), files)) showView("architecture");
  } catch (error) {
    notify(`The template didn't load. ${messageOf(error)}`, { tone: "error" });
  } finally {
    isStarting = false;
  }
}

export function TemplateGallery({ onChosen }: { readonly onChosen?: () => void }): ReactNode {
  return (
    <div className={styles.gallery}>
      {TEMPLATES.map((template) => (
        <button
          key={template.id}
          type="button"
          className={styles.card}
          onClick={() => {
            onChosen?.();
            void start(template);
          }}
        >
          <img className={styles.preview} src={`templates/${template.id}.svg`} alt="" draggable={false} />
          <span className={styles.title}>{nameOf(template)}</span>
          <span className={styles.description}>{template.description}</span>
        </button>
      ))}
    </div>
  );
}
