import { BOX } from "../../diagram/blocks/box";
import { CARD } from "../../diagram/blocks/card";
import { CHIP, chipWidth, cloudPrefix, type Face } from "../../diagram/blocks/node-content";
import type { DiagramNode } from "../../diagram/blocks/types";
import type { Rect } from "../../diagram/geometry/geometry";
import { lettered, textWidth } from "./svg-text";
import { element, type Markup } from "./markup";
import type { Palette } from "./colours";

export interface NodePicture {
  readonly node: DiagramNode;
  readonly rect: Rect;
  readonly face: Face;
  readonly tint: string;
  readonly palette: Palette;
}

const INSET = 12;
const ICON = 28;
const TEXT_LEFT = INSET + ICON + 8;

export function iconId(icon: string): string {
  return `icon-${icon.replace("/", "-")}`;
}

function frame({ node, rect: { width, height }, face, tint, palette }: NodePicture): Markup[] {
  const shape = { width, height, rx: 10 };
  if (node.shape !== "card") {
    return [
      element("rect", {
        ...shape,
        fill: tint,
        "fill-opacity": 0.06,
        stroke: node.inCycle ? palette.danger : tint,
        "stroke-opacity": 0.6,
      }),
    ];
  }
  const card = { ...shape, fill: palette.card, stroke: node.inCycle ? palette.danger : palette.border };
  return [...(face.stacked ? [element("rect", { ...card, x: 4, y: 4 })] : []), element("rect", card)];
}

function header({ node, rect, face, palette }: NodePicture): Markup[] {
  const width = rect.width - INSET - TEXT_LEFT;
  const rangeRoom = Math.min(width * 0.6, textWidth(face.range ?? "", 11));
  const titleRoom = Math.min(width - rangeRoom - 8, textWidth(face.title, 14));
  const type =
    textWidth(face.subtitle, 11) > width ? face.subtitle.slice(cloudPrefix(face).length) : face.subtitle;
  const subtitle = node.shape === "box" && face.footer ? `${type} + ${face.footer}` : type;
  return [
    element("use", { href: `#${iconId(face.icon)}`, x: INSET, y: (BOX.header - ICON) / 2 }),
    lettered(face.title, {
      x: TEXT_LEFT,
      y: 22,
      size: 13,
      weight: 600,
      fill: palette.text,
      room: titleRoom,
    }),
    lettered(subtitle, { x: TEXT_LEFT, y: 37, size: 11, fill: palette.muted, room: width }),
    ...(face.range
      ? [
          lettered(face.range, {
            x: TEXT_LEFT + titleRoom + 8,
            y: 22,
            size: 11,
            fill: palette.muted,
            room: rangeRoom,
          }),
        ]
      : []),
  ];
}

function pill(label: string, x: number, y: number, palette: Palette, stroke?: string): Markup[] {
  const width = Math.min(chipWidth(label), CARD.width - 2 * INSET - 32);
  return [
    element("rect", { x, y, width, height: 18, rx: 5, fill: palette.chip, stroke }),
    lettered(label, {
      x: x + width / 2,
      y: y + 12.5,
      size: 10.5,
      fill: palette.muted,
      room: width,
      anchor: "middle",
    }),
  ];
}

function body({ face, palette }: NodePicture): Markup[] {
  const width = CARD.width - 2 * INSET;
  const rows = face.rows.flatMap(({ name, value, isCode }, index) => {
    const line = { y: CARD.header + index * CARD.row + 12, size: 11 };
    const nameRoom = Math.min(textWidth(name, 11), Math.max(width / 2, width - 8 - textWidth(value, 11)));
    return [
      lettered(name, { ...line, x: INSET, fill: palette.muted, room: nameRoom }),
      lettered(value, {
        ...line,
        x: INSET + width,
        fill: isCode ? palette.muted : palette.text,
        room: width - nameRoom - 8,
        anchor: "end",
      }),
    ];
  });
  const chips = face.chips.flatMap((chip, index) => {
    const x = face.chips
      .slice(0, index)
      .reduce((sum, other) => sum + Math.min(chipWidth(other), width - 32) + CHIP.gap, INSET);
    return pill(chip, x, CARD.header + face.rows.length * CARD.row + 3, palette);
  });
  return [...rows, ...chips];
}

function footer({ node, rect: { width, height }, face, palette }: NodePicture): Markup[] {
  if (!face.footer || node.shape === "box") return [];
  return [
    element("path", { d: `M0 ${height - CARD.footer}H${width}`, stroke: palette.border }),
    lettered(`+ ${face.footer}`, {
      x: INSET,
      y: height - 8,
      size: 11,
      fill: palette.muted,
      room: width - 2 * INSET,
    }),
  ];
}

export function nodeSvg(picture: NodePicture): Markup {
  const { node, rect, face, palette } = picture;
  const { repetition } = face;
  return element(
    "g",
    { class: node.shape, "data-block": node.key, transform: `translate(${rect.x} ${rect.y})` },
    frame(picture),
    header(picture),
    body(picture),
    footer(picture),
    repetition
      ? pill(repetition, rect.width - INSET - chipWidth(repetition), -9, palette, palette.border)
      : [],
  );
}
