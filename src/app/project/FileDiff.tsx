import clsx from "clsx";
import { structuredPatch } from "diff";
import { type ReactNode, useMemo } from "react";
import { Badge } from "../ui/Badge";
import styles from "./FileDiff.module.css";

interface FileDiffProps {
  readonly title: string;
  /** `null` stands for no file. */
  readonly before: string | null;
  readonly after: string | null;
  /** The file is on disk, but its text can't be read. */
  readonly isUnreadable?: boolean;
  readonly action?: ReactNode;
}

interface Row {
  readonly kind: "same" | "added" | "removed" | "gap";
  readonly line?: number;
  readonly text: string;
}

const MAX_ROWS = 1500;
const TIME_LIMIT_MS = 1000;

function rowsOf(before: string, after: string): Row[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, timeout: TIME_LIMIT_MS });
  if (!patch) return [{ kind: "gap", text: "The versions differ too much to compare." }];
  const rows: Row[] = [];
  for (const hunk of patch.hunks) {
    if (rows.length > 0) rows.push({ kind: "gap", text: "" });
    let [oldLine, newLine] = [hunk.oldStart, hunk.newStart];
    for (const line of hunk.lines) {
      const text = line.slice(1).replace(/\r$/, "");
      if (line.startsWith("-")) rows.push({ kind: "removed", line: oldLine, text });
      else if (line.startsWith("\\")) rows.push({ kind: "gap", text });
      else rows.push({ kind: line.startsWith("+") ? "added" : "same", line: newLine, text });
      if (/^[ -]/.test(line)) oldLine++;
      if (/^[ +]/.test(line)) newLine++;
    }
  }
  if (rows.length <= MAX_ROWS) return rows;
  return [...rows.slice(0, MAX_ROWS), { kind: "gap", text: `${rows.length - MAX_ROWS} more lines` }];
}

const SIGNS = { same: " ", added: "+", removed: "-", gap: " " };

export function FileDiff({ title, before, after, isUnreadable, action }: FileDiffProps): ReactNode {
  const rows = useMemo(
    () => (isUnreadable && after === null ? [] : rowsOf(before ?? "", after ?? "")),
    [before, after, isUnreadable],
  );
  return (
    <section aria-label={title} className={styles.file}>
      <header className={styles.header}>
        <h3 className={styles.title}>{title}</h3>
        {isUnreadable && <Badge tone="warning">Can't be read</Badge>}
        {!isUnreadable && before === null && <Badge tone="success">New</Badge>}
        {!isUnreadable && after === null && <Badge tone="danger">Deleted</Badge>}
        <span className={styles.action}>{action}</span>
      </header>
      {rows.map(({ kind, line, text }, index) => (
        <div key={index} className={clsx(styles.row, styles[kind])}>
          <span className={styles.line}>{line}</span>
          <span className={styles.sign}>{SIGNS[kind]}</span>
          <span className={styles.text}>{text}</span>
        </div>
      ))}
    </section>
  );
}
