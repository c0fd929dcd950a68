import { ArrowRightFromLine, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { addOutputFor, type Readable, readingOf } from "../../../ide/form/exported-attributes";
import { run } from "../../state/editing";
import { notify } from "../../ui/notices";
import { useStore } from "../../state/store";
import { useEditor } from "../fields/context";
import { SmallButton } from "../fields/SmallButton";
import { Fold } from "./CollapsibleList";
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

function Row({ row }: { readonly row: Readable }): ReactNode {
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

interface ComputedProps {
  readonly title: string;
  readonly rows: readonly Readable[];
  readonly openAtFirst: boolean;
}

/** What a block gives, for others to refer to. */
export function Computed({ title, rows, openAtFirst }: ComputedProps): ReactNode {
  return (
    <Fold title={title} count={rows.length} openAtFirst={openAtFirst}>
      {() => rows.map((row) => <Row key={row.name} row={row} />)}
    </Fold>
  );
}
