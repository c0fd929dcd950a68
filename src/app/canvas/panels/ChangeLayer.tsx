import { ViewportPortal } from "@xyflow/react";
import clsx from "clsx";
import { type CSSProperties, type ReactNode, useEffect, useMemo } from "react";
import { iconOf } from "../../../cloud/icon";
import { ghostRects, markedNodes } from "../../../diagram/view/change-marks";
import { boundsOf, intersection, ORIGIN, type Rect, shifted } from "../../../diagram/geometry/geometry";
import { rectOf } from "../../../diagram/scene/scene";
import type { Drawing } from "../../../diagram/view/drawing";
import { NamedIcon } from "../../icons/BlockIcon";
import type { BlockChanges, BlockMark } from "../../state/changes";
import { ChangeSymbol, changeColour } from "../../ui/ChangeSymbol";
import { useInteraction } from "../state/interaction";
import { fit, isFitted } from "../state/viewport";
import styles from "./ChangeLayer.module.css";

function boxStyle({ x, y, width, height }: Rect, { status }: BlockMark): CSSProperties {
  return { translate: `${x}px ${y}px`, width, height, ...changeColour(status) };
}

function Tag({ mark }: { readonly mark: BlockMark }): ReactNode {
  return (
    <span className={styles.tag} title={mark.label}>
      <ChangeSymbol status={mark.status} uncertain={mark.uncertain} />
    </span>
  );
}

interface ChangeLayerProps {
  readonly drawing: Drawing;
  readonly changes: BlockChanges;
  /** What lies outside it is not drawn. */
  readonly area: Rect | undefined;
}

/** Outlines the cards whose blocks change, and draws the blocks that are gone as ghosts. */
export function ChangeLayer({ drawing, changes, area }: ChangeLayerProps): ReactNode {
  const { scene } = drawing;
  const drag = useInteraction((state) => state.drag);
  const ghosts = useMemo(() => ghostRects(drawing, changes.ghosts), [drawing, changes]);
  const extent = JSON.stringify(
    ghosts.length > 0 && boundsOf([scene.bounds, ...ghosts.map(({ rect }) => rect)]),
  );
  useEffect(() => {
    const bounds: Rect | false = JSON.parse(extent);
    if (bounds && isFitted()) fit(() => bounds);
  }, [extent]);
  const isNear = (rect: Rect): boolean => !area || intersection(rect, area) !== undefined;
  return (
    <ViewportPortal>
      {[...markedNodes(drawing, changes.marks)].map(([node, mark]) => {
        const rect = shifted(rectOf(scene, node.id), drag?.moving.has(node.id) ? drag.by : ORIGIN);
        return (
          isNear(rect) && (
            <div
              key={node.id}
              role="img"
              aria-label={`${node.key}: ${mark.label}`}
              className={clsx(
                styles.mark,
                node.shape === "box" && styles.box,
                mark.uncertain && styles.uncertain,
              )}
              style={boxStyle(rect, mark)}
            >
              <Tag mark={mark} />
            </div>
          )
        );
      })}
      {ghosts.map(({ ghost, key, rect }) => {
        const [name = "", type = ""] = ghost.address.split(".").toReversed();
        return (
          isNear(rect) && (
            <div
              key={key}
              role="img"
              aria-label={`${key}: ${ghost.label}`}
              title={`${key}: ${ghost.label}`}
              className={clsx(styles.ghost, ghost.uncertain && styles.uncertain)}
              style={boxStyle(rect, ghost)}
            >
              <Tag mark={ghost} />
              <NamedIcon icon={iconOf(type === "module" ? "module" : "resource", type)} size={28} />
              <div>
                <del>{name}</del>
                <span>{key.slice(0, -name.length - 1)}</span>
              </div>
            </div>
          )
        );
      })}
    </ViewportPortal>
  );
}
