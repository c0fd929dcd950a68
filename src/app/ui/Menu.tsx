import { ContextMenu as BaseContextMenu } from "@base-ui/react/context-menu";
import { Menu as Base } from "@base-ui/react/menu";
import clsx from "clsx";
import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Kbd } from "./Kbd";
import styles from "./popup.module.css";

export interface MenuItem {
  readonly label: string;
  readonly onSelect: () => void;
  readonly icon?: LucideIcon | undefined;
  /** Neither the hint nor the keys are part of the item's accessible name. */
  readonly hint?: string | undefined;
  readonly keys?: string | undefined;
  readonly disabled?: boolean | undefined;
  readonly danger?: boolean | undefined;
  readonly checked?: boolean | undefined;
}

interface Submenu {
  readonly label: string;
  readonly icon?: LucideIcon | undefined;
  readonly entries: MenuEntries;
}

export type MenuEntry =
  MenuItem | Submenu | { readonly heading: string } | { readonly note: string } | "separator";

/** A function is called only when the menu opens. */
export type MenuEntries = readonly MenuEntry[] | (() => readonly MenuEntry[]);

function Item({ item }: { readonly item: MenuItem }): ReactNode {
  const { label, icon: Icon, hint, keys, checked } = item;
  const props = {
    className: clsx(styles.item, item.danger && styles.danger),
    disabled: item.disabled,
    onClick: () => item.onSelect(),
    children: (
      <>
        {Icon && <Icon size={15} />}
        <span className={styles.label}>{label}</span>
        {hint && (
          <span className={styles.hint} aria-hidden>
            {hint}
          </span>
        )}
        {checked !== undefined && <span className={styles.slot}>{checked && <Check size={14} />}</span>}
        {keys && <Kbd keys={keys} decorative />}
      </>
    ),
  };
  return checked === undefined ? (
    <Base.Item {...props} />
  ) : (
    <Base.CheckboxItem checked={checked} closeOnClick {...props} />
  );
}

function Entry({ entry }: { readonly entry: MenuEntry }): ReactNode {
  if (entry === "separator") return <Base.Separator className={styles.separator} />;
  if ("heading" in entry) return <div className={styles.heading}>{entry.heading}</div>;
  if ("note" in entry) return <p className={styles.note}>{entry.note}</p>;
  if ("onSelect" in entry) return <Item item={entry} />;
  return (
    <Base.SubmenuRoot>
      <Base.SubmenuTrigger className={styles.item}>
        {entry.icon && <entry.icon size={15} />}
        <span className={styles.label}>{entry.label}</span>
        <ChevronRight size={14} />
      </Base.SubmenuTrigger>
      <Popup entries={entry.entries} alignOffset={-5} />
    </Base.SubmenuRoot>
  );
}

function Entries({ entries }: { readonly entries: MenuEntries }): ReactNode {
  const list = typeof entries === "function" ? entries() : entries;
  return list.map((entry, position) => <Entry key={position} entry={entry} />);
}

interface PopupProps extends Base.Positioner.Props {
  readonly entries: MenuEntries;
}

function Popup({ entries, ...placement }: PopupProps): ReactNode {
  return (
    <Base.Portal>
      <Base.Positioner className={styles.positioner} sideOffset={4} {...placement}>
        <Base.Popup className={styles.menu}>
          <Entries entries={entries} />
        </Base.Popup>
      </Base.Positioner>
    </Base.Portal>
  );
}

interface MenuProps {
  /** A `Button` or an `IconButton`. */
  readonly trigger: ReactElement;
  readonly entries: MenuEntries;
  readonly align?: "start" | "end";
}

export function Menu({ trigger, entries, align = "start" }: MenuProps): ReactNode {
  return (
    <Base.Root>
      <Base.Trigger render={trigger} />
      <Popup entries={entries} align={align} />
    </Base.Root>
  );
}

interface OpenMenuProps {
  readonly anchor: Element;
  readonly entries: MenuEntries;
  readonly onClose: () => void;
}

/** A menu that is open for as long as it is rendered, for where there are too many buttons to give each a `Menu`. */
export function OpenMenu({ anchor, entries, onClose }: OpenMenuProps): ReactNode {
  return (
    <Base.Root open onOpenChange={(open) => open || onClose()}>
      <Popup entries={entries} anchor={anchor} align="end" />
    </Base.Root>
  );
}

interface ContextMenuProps {
  readonly entries: MenuEntries;
  /** The element that takes the right click. */
  readonly children: ReactElement;
}

export function ContextMenu({ entries, children }: ContextMenuProps): ReactNode {
  return (
    <BaseContextMenu.Root>
      <BaseContextMenu.Trigger render={children} />
      <Popup entries={entries} />
    </BaseContextMenu.Root>
  );
}
