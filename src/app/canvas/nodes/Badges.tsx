import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Repetition } from "../../../diagram/blocks/card-values";
import type { DiagramNode } from "../../../diagram/blocks/types";
import { counted } from "../../../terraform/wording";
import { Badge } from "../../ui/Badge";
import styles from "./BlockNode.module.css";
import { useProblemCounts } from "./use-node-data";

interface BadgesProps {
  readonly node: DiagramNode;
  readonly repetition: Repetition | undefined;
  readonly damaged: boolean;
  readonly unchecked: string | undefined;
}

/** The badges on a node's top edge. They stand outside its size, so a schema's arrival moves nothing. */
export function Badges({ node, repetition, damaged, unchecked }: BadgesProps): ReactNode {
  const { errors, warnings, needed } = useProblemCounts(node);
  const Icon = errors > 0 ? CircleAlert : TriangleAlert;
  const problems = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")]
    .filter(Boolean)
    .join(", ");
  return (
    <div className={styles.badges}>
      {damaged && (
        <Badge tone="danger" title="Its text has a syntax error. This is its last good state.">
          syntax error
        </Badge>
      )}
      {node.inCycle && <Badge tone="danger">cycle</Badge>}
      {unchecked && <Badge title={unchecked}>not checked</Badge>}
      {repetition && (
        <Badge title={repetition.detail} className={styles.repetition}>
          <span>{repetition.label}</span>
        </Badge>
      )}
      {needed > 0 && (
        <Badge tone="accent" title={`${counted(needed, "required field")} to fill in`}>
          {needed} needed
        </Badge>
      )}
      {problems && (
        <Badge
          tone={errors > 0 ? "danger" : "warning"}
          className={styles.problems}
          role="img"
          aria-label={problems}
          title={problems}
        >
          <Icon size={11} />
          {errors + warnings}
        </Badge>
      )}
    </div>
  );
}
