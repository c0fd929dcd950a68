import { Ellipsis, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "../../ui/Button";
import { type MenuEntries, OpenMenu } from "../../ui/Menu";
import styles from "./Field.module.css";

interface SmallButtonProps extends ComponentProps<"button"> {
  readonly icon: LucideIcon;
  readonly label: string;
}

/** An icon button with the browser's own tooltip, since a form can hold hundreds. */
export function SmallButton({ label, ...rest }: SmallButtonProps): ReactNode {
  return (
    <Button variant="ghost" size="sm" aria-label={label} title={label} {...rest} className={styles.small} />
  );
}

interface SmallMenuProps {
  readonly label: string;
  readonly entries: MenuEntries;
}

/** It is a plain button until it is pressed. */
export function SmallMenu({ label, entries }: SmallMenuProps): ReactNode {
  const [anchor, setAnchor] = useState<Element>();
  return (
    <>
      <SmallButton
        icon={Ellipsis}
        label={label}
        aria-haspopup="menu"
        aria-expanded={anchor !== undefined}
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      />
      {anchor && <OpenMenu anchor={anchor} entries={entries} onClose={() => setAnchor(undefined)} />}
    </>
  );
}
