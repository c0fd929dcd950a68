import { Fragment, type ReactNode } from "react";
import { Dialog } from "../ui/Dialog";
import { Kbd } from "../ui/Kbd";
import styles from "./ShortcutsSheet.module.css";
import { ACTION_GROUPS, type Action } from "./types";

interface Shortcut {
  readonly title: string;
  readonly keys: string;
}

/** The editor's own keys, which mean something only at its cursor. */
const CODE_SHORTCUTS: readonly Shortcut[] = [
  { title: "Suggest", keys: "Mod+Space" },
  { title: "Go to definition", keys: "F12" },
  { title: "Rename", keys: "F2" },
  { title: "Quick fix", keys: "Mod+." },
  { title: "Find and replace", keys: "Mod+F" },
  { title: "Leave the editor", keys: "Escape" },
];

function Group({
  title,
  shortcuts,
}: {
  readonly title: string;
  readonly shortcuts: readonly Shortcut[];
}): ReactNode {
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
