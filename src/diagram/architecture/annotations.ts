/** What a picture has besides its boxes, nodes and edges: chips, a heading and a legend. */
import type { Point } from "../../io/document";
import { textWidth } from "../blocks/text-width";
import type { Rect } from "../geometry/geometry";
import { CHANGE_STYLES, CHIP_TEXT, changeChip, changeName, EDGE_STYLES, isChange, TEXT } from "./model/style";
import { cut, textAt } from "./model/text";
import type { Chip, LegendEntry, Marks, Picture, PictureBox, PictureNode, PictureText } from "./model/types";

const CHIP_HEIGHT = 18;
/** A chip that reached further to the left of its icon would cross the side of a box. */
const MAX_OVERHANG = 18;
const MIN_WIDTH = 480;

function chipWidth(text: string): number {
  return Math.max(CHIP_HEIGHT, Math.ceil(textWidth(text, CHIP_TEXT.size)) + 8);
}

/** A node has one on each corner of its icon, and a box has them in a row on its top right corner. */
export function chipsOf(element: PictureNode | PictureBox): Chip[] {
  const { status, uncertain, badges = [], rect, iconRect, texts } = element;
  const count = "kind" in element ? undefined : element.count;
  const onlyNeeded = badges.length === 1 && badges[0]?.tone === "neutral";
  const all = [
    count === undefined
      ? undefined
      : ({ text: `×${count === "unknown" ? "?" : count}`, tone: "neutral" } as const),
    status && changeChip(status, uncertain),
    ...badges
      .filter((badge) => badge.count > 0)
      .map((badge) => ({
        text: onlyNeeded ? `${badge.count} needed` : String(badge.count),
        tone: badge.tone,
      })),
  ];
  let right = rect.x + rect.width - 8;
  const cornerOf = (index: number, width: number): Point => {
    if ("kind" in element || !iconRect) return { x: (right -= width + 4) + 4, y: rect.y - CHIP_HEIGHT / 2 };
    // "2 needed" is wider than the icon, so it stands alone under its middle.
    if (index === 2 && onlyNeeded)
      return {
        x: iconRect.x + (iconRect.width - width) / 2,
        y: iconRect.y + iconRect.height - CHIP_HEIGHT + 3,
      };
    const outward = texts[0]?.align === "start" ? Math.min(width - 8, 12) : width - 8;
    const x =
      index % 2 === 0
        ? iconRect.x + iconRect.width + outward - width
        : iconRect.x - Math.min(width - 8, MAX_OVERHANG);
    return { x, y: index < 2 ? iconRect.y - 7 : iconRect.y + iconRect.height - CHIP_HEIGHT + 3 };
  };
  return all.slice(0, 4).flatMap((chip, index) => {
    if (!chip) return [];
    const width = chipWidth(chip.text);
    return [{ ...chip, rect: { ...cornerOf(index, width), width, height: CHIP_HEIGHT } }];
  });
}

export function headingOf(title: string | undefined, { x, y, width }: Rect): PictureText | undefined {
  const text = cut(title ?? "", "heading", Math.max(width, 2 * MIN_WIDTH));
  return text ? textAt(text, "heading", { x, y: y - TEXT.heading.line - 16 }) : undefined;
}

type Sample = Pick<LegendEntry, "shows" | "uncertain"> & { readonly name: string; readonly width: number };

/** Explains the lines and changes that the picture has, below it. Plain traffic alone needs no explaining. */
export function legendOf(
  { boxes, nodes, edges }: Pick<Picture, "boxes" | "nodes" | "edges">,
  bounds: Rect,
): LegendEntry[] {
  const lines = new Set(edges.flatMap(({ kind, dashed }) => [kind, dashed ? "dashed" : undefined]));
  const marks: Marks[] = [...boxes, ...nodes, ...edges];
  const names = { ...EDGE_STYLES, dashed: { name: "Rests on an unknown value" }, ...CHANGE_STYLES };
  const shown = (Object.keys(names) as LegendEntry["shows"][]).flatMap((shows): Sample[] => {
    if (!isChange(shows))
      return lines.has(shows) ? [{ shows, name: names[shows].name, width: 28, uncertain: false }] : [];
    return [false, true]
      .filter((uncertain) => marks.some((each) => each.status === shows && !!each.uncertain === uncertain))
      .map((uncertain) => ({
        shows,
        name: changeName(shows, uncertain),
        width: Math.max(26, chipWidth(changeChip(shows, uncertain).text)),
        uncertain,
      }));
  });
  let [x, y] = [bounds.x, bounds.y + bounds.height + 14];
  return (shown.every(({ shows }) => shows === "traffic") ? [] : shown).map(
    ({ shows, name, width, uncertain }) => {
      const textFrom = (left: number): PictureText =>
        textAt(name, "detail", { x: left + width + 8, y: y + 2 });
      if (x + width + textFrom(x).rect.width > bounds.x + Math.max(bounds.width, MIN_WIDTH))
        [x, y] = [bounds.x, y + 24];
      const entry = { shows, uncertain, sample: { x, y, width, height: CHIP_HEIGHT }, text: textFrom(x) };
      x = entry.text.rect.x + entry.text.rect.width + 20;
      return entry;
    },
  );
}
