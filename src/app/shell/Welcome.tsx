import { FolderOpen, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { draggedEntry, dropEntry } from "../palette/drag";
import { focusPaletteSearch } from "../palette/search-box";
import { openProjectAction } from "../storage/actions";
import { TemplateGallery } from "../templates/TemplateGallery";
import { Button } from "../ui/Button";
import { Placeholder } from "../ui/Placeholder";
import styles from "./Welcome.module.css";

/** Takes the welcome's place while the user looks for a first resource. */
export function DropHint(): ReactNode {
  return (
    <div className={styles.hint}>
      <Placeholder icon={Plus} title="Add your first block">
        Drag a result here, or press Enter.
      </Placeholder>
    </div>
  );
}

export function Welcome(): ReactNode {
  return (
    <section
      aria-label="Welcome"
      className={styles.welcome}
      onDragOver={(event) => draggedEntry() && event.preventDefault()}
      onDrop={() => void dropEntry()}
    >
      <div className={styles.content}>
        <h2 className={styles.title}>Design your infrastructure</h2>
        <p className={styles.lead}>
          Drag resources here, or open the Terraform that you already have. Your .tf files are the design, and
          nothing leaves this machine.
        </p>
        <div className={styles.actions}>
          <Button variant="primary" icon={FolderOpen} onClick={openProjectAction.run}>
            Open a project
          </Button>
          <Button icon={Plus} onClick={focusPaletteSearch}>
            Add a resource
          </Button>
          <span>or drop a folder or a zip</span>
        </div>
        <h3 className={styles.heading}>Start from a template</h3>
        <TemplateGallery />
      </div>
    </section>
  );
}
