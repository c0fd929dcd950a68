import { Fragment, type ReactNode } from "react";
import { Dialog } from "../ui/Dialog";
import { Kbd } from "../ui/Kbd";
import { CODE_SHORTCUTS, type Shortcut } from "./code-shortcuts";
import styles from "./ShortcutsSheet.module.css";
import { ACTION_GROUPS, type Action } from "./types";

interface GroupProps {
  readonly title: string;
  readonly shortcuts: readonly Shortcut[];
}

function Group({ title, shortcuts }: GroupProps): ReactNode {
  if (shortcuts.length === 0) return null;
  return (
    <section className={styles.group}>
      <h3>{title}</h3>
      <dl>
        {shortcuts.map((shortcut) => (
          <div key={shortcut.title} className={styles.row}>
            <dt>{shortcut.title}</dt>
            <dd>
              <Kbd keys={shortcut.keys} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

interface ShortcutsSheetProps {
  readonly actions: readonly Action[];
  readonly onClose: () => void;
}

export function ShortcutsSheet({ actions, onClose }: ShortcutsSheetProps): ReactNode {
  const shortcutsOf = (group: Action["group"]): Shortcut[] =>
    actions.flatMap((action) =>
      action.group === group && action.keys?.[0] ? { title: action.title, keys: action.keys[0] } : [],
    );
  return (
    <Dialog title="Keyboard shortcuts" size="lg" onClose={onClose}>
      <div className={styles.sheet} tabIndex={0} role="group" aria-label="Shortcuts">
        {ACTION_GROUPS.map((group) => (
          <Fragment key={group}>
            <Group title={group} shortcuts={shortcutsOf(group)} />
            {group === "Edit" && <Group title="Code" shortcuts={CODE_SHORTCUTS} />}
          </Fragment>
        ))}
      </div>
    </Dialog>
  );
}
