import type { ReactNode } from "react";
import { messageOf } from "../../io/input-error";
import { createFiles } from "../../edit/operations/files";
import { run } from "../state/editing";
import { notify } from "../ui/notices";
import { useStore } from "../state/store";
import { openNewProject } from "../storage/session";
import { isBlank } from "../state/blank";
import { filesOf, TEMPLATES, type Template } from "./catalog";
import styles from "./TemplateGallery.module.css";

function nameOf({ cloud, title }: Template): string {
  return `${cloud} ${title.toLowerCase()}`;
}

async function start(template: Template): Promise<void> {
  try {
    const files = await filesOf(template);
    // An empty project, which may be a served folder, takes it as a step that can be undone.
    if (isBlank(useStore.getState())) run(createFiles(files, "Start from a template"));
    else await openNewProject(nameOf(template), files);
  } catch (error) {
    notify(`The template didn't load. ${messageOf(error)}`, { tone: "error" });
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
