import { Tabs as Base } from "@base-ui/react/tabs";
import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import styles from "./Tabs.module.css";

interface Tab<Value extends string> {
  readonly value: Value;
  readonly label: ReactNode;
}

interface TabsProps<Value extends string> {
  /** The accessible name of the row. */
  readonly label: string;
  readonly tabs: readonly Tab<Value>[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value) => void;
  readonly className?: string | undefined;
}

/** The row of tabs alone; the caller shows what belongs to the chosen one. */
export function Tabs<Value extends string>({
  label,
  tabs,
  value,
  onChange,
  className,
}: TabsProps<Value>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (value !== undefined)
      list.current
        ?.querySelector('[aria-selected="true"]')
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [value]);
  return (
    <Base.Root
      className={clsx(styles.root, className)}
      value={value ?? null}
      onValueChange={(next: Value | null) => next !== null && onChange(next)}
    >
      <Base.List
        aria-label={label}
        activateOnFocus={value !== undefined}
        className={styles.list}
        ref={list}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {tabs.map((tab) => (
          <Base.Tab
            key={tab.value}
            value={tab.value}
            className={styles.tab}
            onContextMenu={() => onChange(tab.value)}
          >
            {tab.label}
          </Base.Tab>
        ))}
      </Base.List>
    </Base.Root>
  );
}
