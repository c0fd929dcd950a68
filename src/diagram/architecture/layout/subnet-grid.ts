/** Lays out a table of subnets: zones as columns, what is in one subnet inside it, and what spans several in a band. */
import { boundsOf, GRID, onGrid, type Rect } from "../../geometry/geometry";
import type { ContentBox } from "../model/types";
import { anchorOf, type Block, blockOf, idOf, PADDING, shift } from "./blocks";
import { headerSize, roundUp } from "./shapes";
import type { Extent, SubnetTable } from "./subnet-rows";

/** What is laid out already, and waits for its place in the table. */
export interface Filling {
  readonly area: Block;
  readonly depth: number;
  readonly hasEdges: boolean;
}

export interface Band extends Filling, Extent {}

const ZONE = { header: 24, padding: 8 };
const ROW_GAP = 16;
/** Leaves room for an arrow and its label. */
const LINE_GAP = 40;
const BAND_PADDING = 8;
/** Columns are made this wide at most for the sake of a line that then runs between two of them. */
const MAX_WIDTH_FOR_A_LINE = 288;
const HEADER = 48;

interface Columns {
  readonly lefts: readonly number[];
  readonly widths: readonly number[];
  readonly gap: number;
}

/** Whether a band's nodes stand one above the other. */
function isOneColumn({ children }: Block): boolean {
  return new Set(children.map((child) => anchorOf(child).x)).size === 1;
}

function columnsOf(
  table: SubnetTable,
  own: ReadonlyMap<string, Filling>,
  bands: readonly Band[],
  tight: boolean,
): Columns {
  const gap = (table.zones ? 2 * ZONE.padding : 0) + (tight ? 16 : 32);
  const count = Math.max(...table.rows.map((row) => row.length));
  const subnetsIn = (column: number): ContentBox[] => table.rows.flatMap((row) => row[column] ?? []);
  let least = Math.max(...table.rows.flat().map((subnet) => (subnet ? headerSize(subnet, tight).width : 0)));
  for (const { area, left, right } of bands) {
    const spanned = right - left + 1;
    least = Math.max(least, (area.rect.width + 4 * PADDING - gap * (spanned - 1)) / spanned);
    if (spanned === 2 && isOneColumn(area))
      least = Math.max(least, Math.min(MAX_WIDTH_FOR_A_LINE, area.rect.width - gap / 2));
  }
  const widths = Array.from({ length: count }, (_, column) =>
    roundUp(
      Math.max(
        least,
        ...subnetsIn(column).map(({ id }) => (own.get(id)?.area.rect.width ?? 0) + 2 * PADDING),
      ),
      2 * GRID,
    ),
  );
  let x = table.zones ? ZONE.padding : 0;
  return { gap, widths, lefts: widths.map((width) => (x += width + gap) - width - gap) };
}

/** The nodes of a band, row by row, since each row gets a band of its own. */
function rowsOf({ children }: Block): Block[][] {
  const rows: Block[][] = [];
  let bottom = -Infinity;
  for (const child of children.toSorted((a, b) => a.rect.y - b.rect.y)) {
    if (child.rect.y >= bottom) rows.push([]);
    rows.at(-1)?.push(child);
    bottom = Math.max(bottom, child.rect.y + child.rect.height);
  }
  return rows;
}

function at(block: Block, { x, y }: Rect): Block {
  block.rect = { ...block.rect, x, y };
  block.corner = { x, y };
  return block;
}

function bandBlocks(
  { area, left, right, top, bottom }: Band,
  y: number,
  { lefts, widths, gap }: Columns,
): Block[] {
  const x = (lefts[left] ?? 0) + PADDING;
  const width = (lefts[right] ?? 0) + (widths[right] ?? 0) - PADDING - x;
  const centred = onGrid(x + (width - area.rect.width) / 2);
  // Lines that run between two columns cross no subnet's name.
  const anchor = area.children[0] && isOneColumn(area) ? anchorOf(area.children[0]).x : Infinity;
  const [between] = lefts
    .slice(left + 1, right + 1)
    .map((next) => next - gap / 2 - anchor)
    .filter((start) => start >= x + GRID && start + area.rect.width <= x + width)
    .sort((a, b) => Math.abs(a - centred) - Math.abs(b - centred));
  shift(area, { x: between ?? centred, y: y + BAND_PADDING });
  return (top === bottom ? rowsOf(area) : [area.children]).map((row) => {
    const bounds = boundsOf(row.map(({ rect }) => rect));
    const rect = { x, y: bounds.y - BAND_PADDING, width, height: roundUp(bounds.height) + 2 * BAND_PADDING };
    const box: ContentBox = { id: `span:${row[0] && idOf(row[0])}`, kind: "span", name: "" };
    return at(blockOf({ type: "box", box }, rect, row), rect);
  });
}

/** Its children are the zones, then each subnet followed by the area that holds its nodes, then the bands. */
export function subnetGrid(
  table: SubnetTable,
  own: ReadonlyMap<string, Filling>,
  bands: readonly Band[],
  tight: boolean,
): Block {
  const columns = columnsOf(table, own, bands, tight);
  const { lefts, widths } = columns;
  const [subnets, spans]: [Block[], Block[]] = [[], []];
  let y = table.zones ? ZONE.header : 0;
  let headerTop = 0;
  for (const [index, row] of table.rows.entries()) {
    const top = y;
    const inside = row.flatMap((subnet) => (subnet && own.get(subnet.id)) ?? []);
    const cells = inside.length > 0 && {
      depth: Math.min(...inside.map(({ depth }) => depth)),
      hasEdges: inside.some(({ hasEdges }) => hasEdges),
    };
    const layers = [
      ...(cells ? [cells] : []),
      ...bands.filter((band) => band.top === index && band.bottom === index),
    ];
    let cellsRect = { y: 0, height: 0 };
    y += headerTop + HEADER;
    layers
      .sort((a, b) => a.depth - b.depth)
      .forEach((layer, position) => {
        if ("area" in layer) {
          spans.push(...bandBlocks(layer, y, columns));
          y += layer.area.rect.height + 2 * BAND_PADDING;
        } else {
          cellsRect = { y: y + GRID, height: Math.max(...inside.map(({ area }) => area.rect.height)) };
          y += GRID + cellsRect.height;
        }
        y += layer.hasEdges && layers[position + 1]?.hasEdges ? LINE_GAP : PADDING;
      });
    // A band across two rows lies half in each.
    const across = bands.find((band) => band.top === index && band.bottom > index);
    const reach = across ? across.area.rect.height + 2 * BAND_PADDING - ROW_GAP : 0;
    if (across) spans.push(...bandBlocks(across, y, columns));
    y += roundUp(reach / 2);
    for (const [column, box] of row.entries()) {
      if (!box) continue;
      const rect = { x: lefts[column] ?? 0, y: top, width: widths[column] ?? 0, height: y - top };
      subnets.push(at(blockOf({ type: "box", box, headerTop }, rect), rect));
      const area = own.get(box.id)?.area;
      if (!area) continue;
      shift(area, { x: onGrid(rect.x + (rect.width - area.rect.width) / 2), y: cellsRect.y });
      area.rect = { ...cellsRect, x: rect.x + GRID, width: rect.width - 2 * GRID };
      subnets.push(area);
    }
    headerTop = reach - roundUp(reach / 2);
    y += inside.length + layers.length > 0 || across ? ROW_GAP : GRID;
  }
  const bottom = Math.max(...subnets.map(({ rect }) => rect.y + rect.height));
  const parent = table.rows.flat().find(Boolean)?.parent;
  const zones = (table.zones ?? []).map((name, column) => {
    const rect = {
      x: (lefts[column] ?? 0) - ZONE.padding,
      y: 0,
      width: (widths[column] ?? 0) + 2 * ZONE.padding,
      height: bottom + ZONE.padding,
    };
    return at(blockOf({ type: "box", box: { id: zoneId(parent, name), kind: "zone", name } }, rect), rect);
  });
  const children = [...zones, ...subnets, ...spans];
  return blockOf({ type: "grid" }, boundsOf(children.map(({ rect }) => rect)), children);
}

export function zoneId(network: string | undefined, zone: string): string {
  return `${network}/zone:${zone}`;
}
