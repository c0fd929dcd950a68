import { ArrowRightFromLine, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { addOutputFor, type Readable, readingOf } from "../../../model/form/readables";
import { run } from "../../state/editing";
import { notify } from "../../state/notices";
import { useStore } from "../../state/store";
import { useEditor } from "../fields/context";
import { SmallButton } from "../fields/SmallButton";
import styles from "./Section.module.css";

function copyReference(blockId: string, name: string): void {
  const block = useStore.getState().module.byId.get(blockId);
  if (!block) return;
  const code = readingOf(block, name);
  // The clipboard is missing on a page that is not served securely.
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(code))
    .then(
      () => notify(`Copied ${code}`),
      () => notify(`The browser didn't allow copying. The reference is ${code}`, { tone: "warning" }),
    );
}

export function AttributeRows({ rows }: { readonly rows: readonly Readable[] }): ReactNode {
  const { block, readOnly } = useEditor();
  if (!block) return null;
  return (
    <ul>
      {rows.map((row) => (
        <li key={row.name} className={styles.row} title={row.description}>
          <span>{row.name}</span>
          <small>{row.type}</small>
          <div className={styles.rowActions}>
            <SmallButton
              icon={Copy}
              label={`Copy a reference to ${row.name}`}
              onClick={() => copyReference(block.id, row.name)}
            />
            {!readOnly && (
              <SmallButton
                icon={ArrowRightFromLine}
                label={`Make an output of ${row.name}`}
                onClick={() => run(addOutputFor(block.id, row))}
              />
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
