import type { ReactNode } from "react";
import { summaryHeight } from "../../../diagram/blocks/card";
import { cloudPrefix, type NodeContent } from "../../../diagram/blocks/node-content";
import { NamedIcon } from "../../icons/BlockIcon";
import styles from "./BlockNode.module.css";

interface CallSummaryProps {
  readonly lines: NodeContent["summary"];
  readonly rows: number;
}

/** What a closed call builds. */
export function CallSummary({ lines, rows }: CallSummaryProps): ReactNode {
  return (
    <div className={styles.summary} style={{ height: summaryHeight(rows) }}>
      {lines.length === 0 && <p>No resources in this environment</p>}
      {lines.map((line) => (
        <div key={line[0]?.type}>
          {line.map(({ type, icon, count }) => (
            <span key={type} title={`${count} × ${type}`}>
              <NamedIcon icon={icon} size={16} />
              <b>{count}</b>
              {line.length === 1 && <span>{type.slice(cloudPrefix({ subtitle: type }).length)}</span>}
            </span>
          ))}
        </div>
      ))}
    </div>
  );
}
