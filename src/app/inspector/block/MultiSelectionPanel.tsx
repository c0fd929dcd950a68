import { Boxes, CopyPlus, FileInput, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { duplicateWithHidden } from "../../../diagram/operations/hidden-blocks";
import { deleteBlocks } from "../../../edit/operations/delete-blocks";
import { baseName } from "../../../terraform/paths";
import { currentScene } from "../../state/canvas-store";
import { run } from "../../state/editing";
import { refactorItems } from "../../state/refactorings";
import { isReadOnly, selectedBlocks, useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { Menu } from "../../ui/Menu";
import styles from "../panel/Panel.module.css";
import { BlockLink } from "../panel/BlockLink";
import { moveEntries } from "./block-entries";

const MAX_LISTED = 100;

export function MultiSelectionPanel(): ReactNode {
  const blocks = useStore(useShallow(selectedBlocks));
  const readOnly = useStore(isReadOnly);
  const ids = blocks.map((block) => block.id);
  return (
    <>
      <div className={styles.top}>
        <h2 className={styles.name}>{blocks.length} blocks</h2>
        {!readOnly && (
          <div className={styles.buttons}>
            <Button
              size="sm"
              icon={CopyPlus}
              onClick={() => run(duplicateWithHidden(currentScene()?.diagram, ids))}
            >
              Duplicate
            </Button>
            <Menu
              trigger={
                <Button size="sm" icon={FileInput}>
                  Move to file
                </Button>
              }
              entries={() => moveEntries(blocks)}
            />
            {refactorItems().length > 0 && (
              <Menu
                trigger={
                  <Button size="sm" icon={Boxes}>
                    Refactor
                  </Button>
                }
                entries={() => refactorItems()}
              />
            )}
            <Button size="sm" icon={Trash2} onClick={() => run(deleteBlocks(ids))}>
              Delete
            </Button>
          </div>
        )}
      </div>
      <div className={styles.scroll}>
        <ul>
          {blocks.slice(0, MAX_LISTED).map((block) => (
            <BlockLink key={block.id} block={block} note={baseName(block.file)} />
          ))}
        </ul>
        {blocks.length > MAX_LISTED && <p className={styles.faint}>and {blocks.length - MAX_LISTED} more</p>}
      </div>
    </>
  );
}
