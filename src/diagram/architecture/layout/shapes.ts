/** Where the icon and the texts of a node, and of a box's header, lie within it. */
import { GRID, type Rect, type Size } from "../../geometry/geometry";
import { TEXT } from "../model/style";
import { cut, textAt, widthOf, wrap } from "../model/text";
import type { ContentBox, ContentNode, PictureText } from "../model/types";

export interface Shape extends Size {
  readonly iconRect: Rect | undefined;
  readonly texts: readonly PictureText[];
}

const ICON = 48;
const TEXT_WIDTH = { below: 176, tight: 144, beside: 224 };
/** A box is widened for its header only so far, but one that is wide anyway shows more of it. */
const MAX_HEADER_WIDTH = { drawn: 480, roomy: 336, tight: 208 };

export function roundUp(value: number, step = GRID): number {
  return Math.ceil(value / step) * step;
}

/** The text is below the icon, as in the vendors' diagrams, or beside it where height is scarce. */
export function nodeShape(node: ContentNode, form: keyof typeof TEXT_WIDTH): Shape & { iconRect: Rect } {
  const { name, title = "", facts = "" } = node;
  const maxLines = form === "beside" ? 1 : 2;
  const linesOf = (text: string, role: "name" | "detail", most: 1 | 2) =>
    wrap(text, role, TEXT_WIDTH[form], most).map((line) => ({ line, role }));
  const lines = [
    ...linesOf(name, "name", maxLines),
    ...linesOf(title === name ? "" : title, "detail", facts ? 1 : maxLines),
    ...linesOf(facts, "detail", form === "below" ? 2 : 1),
  ];
  const textWidth = Math.max(0, ...lines.map(({ line, role }) => widthOf(line, role)));
  const textHeight = lines.reduce((sum, { role }) => sum + TEXT[role].line, 0);
  // Lines run on the grid, so the icon's middle must be on it.
  const width = roundUp(form === "beside" ? ICON + 14 + textWidth : Math.max(ICON, textWidth), 2 * GRID);
  let y = form === "beside" ? Math.floor((ICON - textHeight) / 2) : ICON + 5;
  const texts = lines.map(({ line, role }) => {
    const text =
      form === "beside"
        ? textAt(line, role, { x: ICON + 14, y })
        : textAt(line, role, { x: width / 2, y }, "middle");
    y += TEXT[role].line;
    return text;
  });
  const iconRect = { x: form === "beside" ? 0 : (width - ICON) / 2, y: 0, width: ICON, height: ICON };
  return { width, height: Math.max(ICON, y), iconRect, texts };
}

function detailOf({ kind, name, title, facts = "", zone }: ContentBox): string {
  // A subnet's column names its zone, and icons and colours tell the other kinds of place apart.
  const parts = facts.split(" · ").filter((fact) => fact !== zone);
  const hasTitle = title !== name && (kind === "subnet" || parts.join("") === "");
  return [hasTitle ? title : "", ...parts].filter(Boolean).join(" · ");
}

/** The header of a box that is `boxWidth` wide. Its own width is what it takes of that. */
export function headerShape(box: ContentBox, boxWidth: number): Shape {
  if (box.kind === "span") return { width: 0, height: 0, iconRect: undefined, texts: [] };
  if (box.kind === "zone") {
    const name = textAt(cut(box.name, "boxDetail", boxWidth - 24), "boxDetail", { x: 12, y: 5 });
    return { width: name.rect.width + 24, height: 24, iconRect: undefined, texts: [name] };
  }
  const iconRect = box.icon ? { x: 8, y: 8, width: 24, height: 24 } : undefined;
  const x = iconRect ? 40 : 12;
  const width = Math.min(boxWidth, MAX_HEADER_WIDTH.drawn);
  const room = width - x - 8;
  const isTwoLines = box.kind === "subnet";
  const name = textAt(cut(box.shortName ?? box.name, "boxName", room), "boxName", {
    x,
    y: isTwoLines ? 6 : 11,
  });
  // The gap grows with the name, in case a wider font draws it.
  const at = isTwoLines ? { x, y: 24 } : { x: x + Math.ceil(name.rect.width * 1.08) + 8, y: 13 };
  const [detail, left] = [detailOf(box), width - 8 - at.x];
  // Where a subnet's sort and range don't both fit, its colour still tells the sort.
  const shown =
    isTwoLines && widthOf(detail, "boxDetail") > left ? detailOf({ ...box, title: "" }) || detail : detail;
  const texts =
    shown && left >= Math.min(64, widthOf(shown, "boxDetail"))
      ? [name, textAt(cut(shown, "boxDetail", left), "boxDetail", at)]
      : [name];
  const right = Math.max(...texts.map(({ rect }) => rect.x + rect.width));
  return { width: right + 8, height: isTwoLines ? 48 : 40, iconRect, texts };
}

/** The room that a box keeps for its header. */
export function headerSize(box: ContentBox, tight: boolean): Size {
  const { width, height } = headerShape(
    box,
    MAX_HEADER_WIDTH[tight && box.kind === "subnet" ? "tight" : "roomy"],
  );
  return { width: roundUp(width, 2 * GRID), height };
}
