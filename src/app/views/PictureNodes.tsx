/** What React Flow draws as nodes: services, the titles of boxes, notes and the heading. */
import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import { type CSSProperties, memo, type ReactNode, useEffect, useRef } from "react";
import {
  CHIP_TEXT,
  changeName,
  chipStyle,
  DELETED_OPACITY,
  isDeleted,
  TEXT,
  type Theme,
} from "../../diagram/architecture/model/style";
import type {
  Chip,
  Picture,
  PictureBox,
  PictureNode,
  PictureText,
} from "../../diagram/architecture/model/types";
import { boundsOf, inflated, type Rect } from "../../diagram/geometry/geometry";
import type { Note } from "../../io/document";
import { counted } from "../../terraform/wording";
import noteStyles from "../canvas/nodes/NoteNode.module.css";
import { focusCanvas } from "../canvas/state/viewport";
import { iconUrl } from "../icons/icon-files";
import { registerDraft } from "../state/drafts";
import { useTheme } from "../ui/theme";
import { isSelectable } from "./elements";
import styles from "./Picture.module.css";
import { currentView, usePictureState } from "./picture-state";

type Shared = { picture: Picture; address: string | undefined };
type ServiceNode = Node<Shared & { node: PictureNode; connectable: boolean; dimmed: boolean }, "node">;
type BoxNode = Node<Shared & { box: PictureBox }, "box">;
type NoteNode = Node<{ note: Note }, "note">;
type HeadingNode = Node<{ heading: PictureText }, "heading">;
export type FlowNode = ServiceNode | BoxNode | NoteNode | HeadingNode;

/** How far outside a node its outline runs, as in `Picture.module.css`. */
const OUTLINE = 5;

/** Places a rectangle of the picture inside an element that has `outer` as its own. */
function within(outer: Rect, { x, y, width, height }: Rect): CSSProperties {
  return { left: x - outer.x, top: y - outer.y, width, height };
}

interface PartProps {
  readonly outer: Rect;
}

function Text({
  outer,
  line,
  struck,
}: PartProps & { readonly line: PictureText; readonly struck?: boolean }): ReactNode {
  const { size, weight, muted } = TEXT[line.role];
  return (
    <span
      className={clsx(styles.text, muted && styles.muted, line.align === "middle" && styles.centred)}
      style={{ ...within(outer, line.rect), fontSize: size, fontWeight: weight }}
    >
      {struck && !muted ? <s>{line.text}</s> : line.text}
    </span>
  );
}

function chipName({ tone, text, uncertain }: Chip): string {
  if (tone === "neutral") return text.startsWith("×") ? text : `${text} needed`;
  if (tone !== "error" && tone !== "warning") return changeName(tone, uncertain);
  const count = /\d+/.exec(text)?.[0];
  return count === undefined ? tone : counted(Number(count), tone);
}

function chipColours(chip: Chip, theme: Theme): CSSProperties {
  const { fill, stroke, text, dashes } = chipStyle(chip, theme, "var(--paper)");
  return { background: fill, color: text, border: dashes && `1.5px dotted ${stroke}` };
}

function Chips({
  outer,
  chips = [],
}: PartProps & { readonly chips: readonly Chip[] | undefined }): ReactNode {
  const theme = useTheme();
  return chips.map((chip, index) => (
    <span
      key={index}
      role="img"
      aria-label={chipName(chip)}
      title={chipName(chip)}
      className={styles.chip}
      style={{
        ...within(outer, chip.rect),
        ...chipColours(chip, theme),
        fontSize: CHIP_TEXT.size,
        fontWeight: CHIP_TEXT.weight,
      }}
    >
      {chip.text}
    </span>
  ));
}

function Face({ outer, of }: PartProps & { readonly of: PictureNode | PictureBox }): ReactNode {
  const { icon, iconRect, texts } = of;
  const opacity = isDeleted(of) ? DELETED_OPACITY : undefined;
  return (
    <>
      {icon !== undefined && iconRect && (
        <img
          src={iconUrl(icon)}
          alt=""
          draggable={false}
          className={styles.icon}
          style={{ ...within(outer, iconRect), borderRadius: iconRect.width / 8, opacity }}
        />
      )}
      {texts.map((line, index) => (
        <Text key={index} outer={outer} line={line} struck={isDeleted(of)} />
      ))}
    </>
  );
}

/** The names on the canvas are cut to fit. */
function tooltipOf({ name, title, facts }: PictureNode | PictureBox): string {
  return [name, title, facts].filter((text, index) => text && (index === 0 || text !== name)).join("\n");
}

function CollapseButton({
  of,
  collapse,
  style,
}: {
  readonly of: PictureNode | PictureBox;
  readonly collapse: boolean;
  readonly style?: CSSProperties;
}): ReactNode {
  const Icon = collapse ? ChevronsDownUp : ChevronsUpDown;
  const label = `${collapse ? "Collapse" : "Expand"} ${of.name}`;
  return (
    <button
      type="button"
      // The canvas is one stop for the keyboard, where a key does this.
      tabIndex={-1}
      aria-label={label}
      title={label}
      className={clsx(styles.collapse, collapse && styles.onHover, "nodrag nopan")}
      style={style}
      onMouseDown={(event) => event.preventDefault()}
      onDoubleClick={(event) => event.stopPropagation()}
      onClick={(event) => {
        event.stopPropagation();
        focusCanvas();
        currentView()?.onCollapse(of.id, collapse);
      }}
    >
      <Icon size={14} />
    </button>
  );
}

/** Where a new arrow starts, counted from the node's corner. */
export function handlePoint({ rect }: PictureNode): { x: number; y: number } {
  return { x: rect.width + OUTLINE, y: rect.height / 2 };
}

/** Beside the icon's count, or under it in a narrow node, or on the corner where the texts are beside the icon. */
function expandButtonPlace(
  { rect, iconRect = rect, texts, count }: PictureNode,
  chips: readonly Chip[] = [],
): CSSProperties {
  const corner = { left: rect.width - 11, top: -9 };
  if (texts[0]?.align !== "middle") return corner;
  const right = iconRect.x + iconRect.width - rect.x;
  const counted = count === undefined ? undefined : chips[0]?.rect;
  const left = counted ? counted.x + counted.width + 2 - rect.x : right + 4;
  return left <= corner.left ? { ...corner, left } : { left: right + 2, top: iconRect.y - rect.y + 13 };
}

function ServiceView({ data, selected }: NodeProps<ServiceNode>): ReactNode {
  const { node, picture, address, connectable, dimmed } = data;
  const { x, y } = handlePoint(node);
  return (
    <div
      className={clsx(styles.node, selected && styles.selected, dimmed && styles.dimmed)}
      data-address={address}
    >
      <header className={styles.face} title={tooltipOf(node)}>
        <Face outer={node.rect} of={node} />
      </header>
      <Chips outer={node.rect} chips={picture.chips.get(node.id)} />
      {node.members && (
        <CollapseButton
          of={node}
          collapse={false}
          style={expandButtonPlace(node, picture.chips.get(node.id))}
        />
      )}
      {connectable && (
        <Handle
          type="source"
          position={Position.Right}
          title="Drag to connect"
          className={styles.handle}
          style={{ left: x, top: y }}
        />
      )}
    </div>
  );
}

function BoxView({ data: { box, picture, address } }: NodeProps<BoxNode>): ReactNode {
  const parts = [...box.texts.map(({ rect }) => rect), ...(box.iconRect ? [box.iconRect] : [])];
  const header = inflated(boundsOf(parts), 3);
  return (
    <div className={styles.box} data-address={address}>
      {parts.length > 0 && (
        <header
          className={clsx(styles.boxHeader, isSelectable(box) && styles.selectable)}
          style={within(box.rect, header)}
          title={tooltipOf(box)}
        >
          <Face outer={header} of={box} />
          {box.collapsible && <CollapseButton of={box} collapse />}
        </header>
      )}
      <Chips outer={box.rect} chips={picture.chips.get(box.id)} />
    </div>
  );
}

/** All that is typed until it closes is one step to undo. */
function NoteEditor({ note }: { readonly note: Note }): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const saved = useRef(note.text);
  const save = (): undefined => {
    const text = area.current?.value ?? saved.current;
    if (text !== saved.current) currentView()?.editing?.onNote({ ...note, text });
    saved.current = text;
  };
  useEffect(() => registerDraft(save));
  useEffect(() => {
    area.current?.focus({ preventScroll: true });
    area.current?.select();
  }, []);
  return (
    <textarea
      ref={area}
      aria-label="Note"
      placeholder="Write a note…"
      className={clsx(noteStyles.note, noteStyles.selected, "nodrag nopan")}
      data-own-undo
      defaultValue={note.text}
      onBlur={() => {
        save();
        usePictureState.setState({ openNote: undefined });
      }}
      onKeyDown={({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && focusCanvas()}
    />
  );
}

function NoteView({ data: { note }, selected }: NodeProps<NoteNode>): ReactNode {
  const isOpen = usePictureState(({ openNote }) => openNote?.id === note.id);
  return isOpen ? (
    <NoteEditor note={note} />
  ) : (
    <div className={clsx(noteStyles.note, selected && noteStyles.selected)}>{note.text}</div>
  );
}

function HeadingView({ data: { heading }, selected }: NodeProps<HeadingNode>): ReactNode {
  return (
    <h2 className={clsx(styles.node, selected && styles.selected)}>
      <Text outer={heading.rect} line={heading} />
    </h2>
  );
}

/** React Flow passes a node's position too, but moving it changes nothing inside. */
function unchanged(a: NodeProps<FlowNode>, b: NodeProps<FlowNode>): boolean {
  return a.data === b.data && a.selected === b.selected;
}

export const NODE_TYPES = {
  node: memo(ServiceView, unchanged),
  box: memo(BoxView, unchanged),
  note: memo(NoteView, unchanged),
  heading: memo(HeadingView, unchanged),
};
