import { BOX } from "../../diagram/blocks/box";
import { CARD, summaryHeight } from "../../diagram/blocks/card";
import { ASSUMED_MARK } from "../../diagram/blocks/card-values";
import { CHIP, chipWidth, cloudPrefix, type NodeContent } from "../../diagram/blocks/node-content";
import { textWidth } from "../../diagram/blocks/text-width";
import type { DiagramNode } from "../../diagram/blocks/types";
import type { Rect } from "../../diagram/geometry/geometry";
import { svgText } from "./svg-text";
import { element, type Markup } from "./markup";
import { boxTint, type Colours } from "./colours";

export interface NodePicture {
  readonly node: DiagramNode;
  readonly rect: Rect;
  readonly content: NodeContent;
  readonly colours: Colours;
}

const INSET = 12;
const ICON = 28;
const SUMMARY = { icon: 16, column: 46 };
const TEXT_LEFT = INSET + ICON + 8;

export function iconId(icon: string): string {
  return `icon-${icon.replace("/", "-")}`;
}

function frame({ node, rect: { width, height }, content, colours }: NodePicture): Markup[] {
  const tint = boxTint(content.boxKind);
  const shape = { width, height, rx: 10 };
  if (node.shape !== "card") {
    return [
      element("rect", {
        ...shape,
        fill: tint,
        "fill-opacity": 0.06,
        stroke: node.inCycle ? colours.danger : tint,
        "stroke-opacity": 0.6,
      }),
    ];
  }
  const card = { ...shape, fill: colours.card, stroke: node.inCycle ? colours.danger : colours.border };
  return [
    ...(content.repetition?.stacked ? [element("rect", { ...card, x: 4, y: 4 })] : []),
    element("rect", card),
  ];
}

function header({ node, rect, content, colours }: NodePicture): Markup[] {
  const width = rect.width - INSET - TEXT_LEFT;
  const rangeWidth = Math.min(width * 0.6, textWidth(content.range ?? "", 11));
  const titleWidth = Math.min(width - rangeWidth - 8, textWidth(content.title, 14));
  const type =
    textWidth(content.subtitle, 11) > width
      ? content.subtitle.slice(cloudPrefix(content).length)
      : content.subtitle;
  const subtitle = node.shape === "box" && content.footer ? `${type} + ${content.footer}` : type;
  return [
    element("use", { href: `#${iconId(content.icon)}`, x: INSET, y: (BOX.header - ICON) / 2 }),
    svgText(content.title, {
      x: TEXT_LEFT,
      y: 22,
      size: 13,
      weight: 600,
      fill: colours.text,
      maxWidth: titleWidth,
    }),
    svgText(subtitle, { x: TEXT_LEFT, y: 37, size: 11, fill: colours.muted, maxWidth: width }),
    ...(content.range
      ? [
          svgText(content.range, {
            x: TEXT_LEFT + titleWidth + 8,
            y: 22,
            size: 11,
            fill: colours.muted,
            maxWidth: rangeWidth,
          }),
        ]
      : []),
  ];
}

function pillWidth(label: string): number {
  return Math.min(chipWidth(label), CARD.width - 2 * INSET - 32);
}

function pill(label: string, x: number, y: number, colours: Colours, stroke?: string): Markup[] {
  const width = pillWidth(label);
  return [
    element("rect", { x, y, width, height: 18, rx: 5, fill: colours.chip, stroke }),
    svgText(label, {
      x: x + width / 2,
      y: y + 12.5,
      size: 10.5,
      fill: colours.muted,
      maxWidth: width,
      anchor: "middle",
    }),
  ];
}

function body({ content, colours }: NodePicture): Markup[] {
  const width = CARD.width - 2 * INSET;
  const rows = content.rows.flatMap(({ name, isCode, ...row }, index) => {
    const value = row.assumed ? `${ASSUMED_MARK} ${row.value}` : row.value;
    const line = { y: CARD.header + index * CARD.row + 12, size: 11 };
    const nameWidth = Math.min(textWidth(name, 11), Math.max(width / 2, width - 8 - textWidth(value, 11)));
    return [
      svgText(name, { ...line, x: INSET, fill: colours.muted, maxWidth: nameWidth }),
      svgText(value, {
        ...line,
        x: INSET + width,
        fill: isCode ? colours.muted : colours.text,
        maxWidth: width - nameWidth - 8,
        anchor: "end",
      }),
    ];
  });
  const chips = content.chips.flatMap((chip, index) => {
    const x = content.chips
      .slice(0, index)
      .reduce((sum, other) => sum + Math.min(chipWidth(other), width - 32) + CHIP.gap, INSET);
    return pill(chip, x, CARD.header + content.rows.length * CARD.row + 3, colours);
  });
  return [...rows, ...chips];
}

function summary({ node, rect, content, colours }: NodePicture): Markup[] {
  const rows = node.call?.summaryRows ?? 0;
  const top = rect.height - (content.footer ? CARD.footer : 0) - summaryHeight(rows) + CARD.padding;
  const width = CARD.width - 2 * INSET;
  return content.summary.flatMap((line, row) =>
    line.flatMap(({ icon, count, type }, column) => {
      const room = line.length === 1 ? width : SUMMARY.column;
      const [x, y] = [INSET + column * room, top + row * CARD.summaryRow];
      const text =
        line.length === 1 ? `${count} ${type.slice(cloudPrefix({ subtitle: type }).length)}` : count;
      const transform = `translate(${x} ${y + 2}) scale(${SUMMARY.icon / ICON})`;
      const left = SUMMARY.icon + 6;
      return [
        element("use", { href: `#${iconId(icon)}`, transform }),
        svgText(text, { x: x + left, y: y + 14, size: 11, fill: colours.text, maxWidth: room - left }),
      ];
    }),
  );
}

function footer({ node, rect: { width, height }, content, colours }: NodePicture): Markup[] {
  if (!content.footer || node.shape === "box") return [];
  return [
    element("path", { d: `M0 ${height - CARD.footer}H${width}`, stroke: colours.border }),
    svgText(`+ ${content.footer}`, {
      x: INSET,
      y: height - 8,
      size: 11,
      fill: colours.muted,
      maxWidth: width - 2 * INSET,
    }),
  ];
}

export function nodeSvg(picture: NodePicture): Markup {
  const { node, rect, content, colours } = picture;
  const repetition = content.repetition?.label;
  return element(
    "g",
    { class: node.shape, "data-block": node.key, transform: `translate(${rect.x} ${rect.y})` },
    frame(picture),
    header(picture),
    body(picture),
    summary(picture),
    footer(picture),
    repetition
      ? pill(repetition, rect.width - INSET - pillWidth(repetition), -9, colours, colours.border)
      : [],
  );
}
