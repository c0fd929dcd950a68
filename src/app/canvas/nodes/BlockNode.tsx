import { Handle, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import { ChevronDown, ChevronRight, LogIn, type LucideIcon, Minus, Plus } from "lucide-react";
import { type CSSProperties, memo, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import { boxTint } from "../../../codegen/picture/colours";
import { ASSUMED_MARK } from "../../../diagram/blocks/card-values";
import { cloudPrefix, GENERIC_NAME, type NodeContent } from "../../../diagram/blocks/node-content";
import type { DiagramNode } from "../../../diagram/blocks/types";
import { NamedIcon } from "../../icons/BlockIcon";
import { useStore } from "../../state/store";
import type { BlockFlowNode } from "../state/elements";
import { useArrows } from "../../intents/state";
import { isAround, canConnectBlocks } from "../gestures/connecting";
import { canExpand, isOpen, toggleCollapsed, toggleAuxiliaries } from "../gestures/folding";
import { openBlock } from "../gestures/selecting";
import { useInteraction } from "../state/interaction";
import styles from "./BlockNode.module.css";
import { Badges } from "./Badges";
import { CallSummary } from "./CallSummary";
import { useNodeContent, useBlockStatus } from "./use-node-data";

/** From afar, a card of this height has room for a name of two lines. */
const TALL = 72;

interface NodeButtonProps {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly className: string | undefined;
  readonly onPress: () => void;
  readonly children?: ReactNode;
}

/** Out of the tab order: the canvas is one stop, and each of these has a key. */
function NodeButton({ label, icon: Icon, className, onPress, children }: NodeButtonProps): ReactNode {
  return (
    <button
      type="button"
      tabIndex={-1}
      className={clsx(className, "nodrag")}
      aria-label={label}
      title={label}
      onDoubleClick={(event) => event.stopPropagation()}
      onClick={(event) => {
        event.stopPropagation();
        onPress();
      }}
    >
      <Icon size={children ? 12 : 15} />
      {children && <span>{children}</span>}
    </button>
  );
}

interface PartProps {
  readonly node: DiagramNode;
  readonly content: NodeContent;
}

function FoldButton({ node, content }: PartProps): ReactNode {
  const folded = node.hidden.length > 0;
  return (
    <NodeButton
      label={`${folded ? "Unfold" : "Fold"} ${content.footer}`}
      icon={folded ? Plus : Minus}
      className={node.shape === "card" ? styles.footer : styles.boxFoldButton}
      onPress={() => toggleAuxiliaries(node)}
    >
      {node.shape === "card" ? content.footer : String(node.auxiliaries.length)}
    </NodeButton>
  );
}

/** Lets a long name wrap between its words. */
function breakable(name: string): ReactNode[] {
  return name.split(/(?<=_)/).flatMap((word, index) => (index > 0 ? [<wbr key={index} />, word] : [word]));
}

function Names({ content }: Pick<PartProps, "content">): ReactNode {
  const prefix = cloudPrefix(content);
  const typeFirst = GENERIC_NAME.test(content.title) && content.subtitle.includes("_");
  return (
    <div className={clsx(styles.names, typeFirst && styles.typeFirst)}>
      <span className={styles.title}>{breakable(content.title)}</span>
      {content.range && <span className={styles.range}>{content.range}</span>}
      <div className={styles.subtitle}>
        <span className={styles.prefix}>{prefix}</span>
        <span className={styles.type}>{breakable(content.subtitle.slice(prefix.length))}</span>
      </div>
    </div>
  );
}

function Header({ node, content, canEnter }: PartProps & { readonly canEnter: boolean }): ReactNode {
  const open = isOpen(node);
  return (
    <header className={styles.header}>
      <NamedIcon icon={content.icon} size={28} />
      <Names content={content} />
      {node.shape === "box" && node.auxiliaries.length > 0 && <FoldButton node={node} content={content} />}
      {canEnter && (
        <NodeButton
          label={`Open ${node.key}`}
          icon={LogIn}
          className={styles.tool}
          onPress={() => openBlock(node.id)}
        />
      )}
      {(open || canExpand(node)) && (
        <NodeButton
          label={`${open ? "Collapse" : "Expand"} ${node.file ?? node.key}`}
          icon={open ? ChevronDown : ChevronRight}
          className={styles.tool}
          onPress={() => toggleCollapsed([node])}
        />
      )}
    </header>
  );
}

function Details({ node, content }: PartProps): ReactNode {
  return (
    <>
      {content.rows.map(({ name, value, isCode, assumed }) => (
        <div key={name} className={styles.row} title={`${name} = ${value}${assumed ? " (assumed)" : ""}`}>
          <span>{name}</span>
          <span className={isCode ? undefined : styles.value}>
            {assumed ? `${ASSUMED_MARK} ${value}` : value}
          </span>
        </div>
      ))}
      {content.chips.length > 0 && (
        <div className={styles.chips}>
          {content.chips.map((chip) => (
            <span key={chip}>{chip}</span>
          ))}
        </div>
      )}
      {node.shape === "card" && node.call && node.call.summaryRows > 0 && (
        <CallSummary lines={content.summary} rows={node.call.summaryRows} />
      )}
      {node.shape === "card" && content.footer && <FoldButton node={node} content={content} />}
      {node.shape === "collapsed" && <div className={styles.footer}>{content.footer}</div>}
    </>
  );
}

/** While an edge or a card is dragged: whether this node would take it. */
function useAcceptsDrop(node: DiagramNode): "yes" | "no" | undefined {
  const from = useInteraction(({ connecting }) => connecting);
  const isDropBox = useInteraction(({ dropBox }) => dropBox === node.id);
  // The answer may change while the edge is held, as schemas and the intents arrive.
  useArrows(({ arrows }) => arrows);
  const takesEdge = useStore(() =>
    from === undefined || from === node.id || isAround(node.id, from)
      ? undefined
      : canConnectBlocks(from, node.id),
  );
  return takesEdge || isDropBox ? "yes" : takesEdge === false ? "no" : undefined;
}

function BlockView({
  data: { node, relation, forHiddenBlocks },
  selected,
}: NodeProps<BlockFlowNode>): ReactNode {
  const content = useNodeContent(node);
  const { damaged, unchecked, canEnter } = useBlockStatus(node);
  const address = useStore(({ module }) => (node.inner ? node.key : module.byId.get(node.id)?.address));
  const acceptsDrop = useAcceptsDrop(node);
  // Its block is gone, and the next drawing is on its way.
  if (address === undefined && node.file === undefined) return null;
  return (
    <div
      className={clsx(
        styles.node,
        node.shape === "card" ? styles.card : styles.box,
        content.repetition?.stacked && styles.stacked,
        node.height >= TALL && styles.tall,
        node.inner && styles.inner,
        forHiddenBlocks && styles.forHiddenBlocks,
        (damaged || node.inCycle) && styles.broken,
      )}
      style={node.shape === "card" ? undefined : ({ "--tint": boxTint(content.boxKind) } as CSSProperties)}
      title={address}
      data-address={address}
      data-selected={selected || undefined}
      data-relation={relation}
      data-accepts-drop={acceptsDrop}
    >
      <Header node={node} content={content} canEnter={canEnter} />
      <Details node={node} content={content} />
      <Badges node={node} repetition={content.repetition} damaged={damaged} unchecked={unchecked} />
      <Handle
        type="target"
        position={Position.Left}
        className={styles.handle}
        isConnectable={address !== undefined && !node.inner}
      />
      <Handle
        type="source"
        position={Position.Right}
        className={styles.handle}
        isConnectable={address !== undefined && !node.inner}
      />
    </div>
  );
}

/** React Flow passes a node's position too, but moving it changes nothing inside. */
export const BlockNode = memo(BlockView, (a, b) => shallow(a.data, b.data) && a.selected === b.selected);
