import { ArrowRightFromLine, Copy } from "lucide-react";
import type { ReactNode } from "react";
import {
  addOutputFor,
  type ExportedAttribute,
  attributeExpression,
} from "../../../ide/form/exported-attributes";
import { run } from "../../state/editing";
import { notify } from "../../ui/notices";
import { useStore } from "../../state/store";
import { useEditor } from "../fields/context";
import { SmallButton } from "../fields/SmallButton";
import { CollapsibleList } from "./CollapsibleList";
import styles from "./Section.module.css";

function copyReference(blockId: string, name: string): void {
  const block = useStore.getState().module.byId.get(blockId);
  if (!block) return;
  const code = attributeExpression(block, name);
  // The clipboard is missing on a page that is not served securely.
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(code))
    .then(
      () => notify(`Copied ${code}`),
      () => notify(`The browser didn't allow copying. The reference is ${code}`, { tone: "warning" }),
    );
}

function Row({ row }: { readonly row: ExportedAttribute }): ReactNode {
  const { block, readOnly } = useEditor();
  if (!block) return null;
  return (
    <li className={styles.row} title={row.description}>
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
  );
}

interface ExportedAttributesProps {
  readonly title: string;
  readonly rows: readonly ExportedAttribute[];
  readonly defaultOpen: boolean;
}

/** A block's computed attributes or a module's outputs, to copy a reference to or make an output of. */
export function ExportedAttributes({ title, rows, defaultOpen }: ExportedAttributesProps): ReactNode {
  if (useEditor().calls) return null;
  return (
    <CollapsibleList title={title} count={rows.length} defaultOpen={defaultOpen}>
      {() => rows.map((row) => <Row key={row.name} row={row} />)}
    </CollapsibleList>
  );
}
