/** Lays out a table of subnets: zones as columns, what is in one subnet inside it, and what spans several in a band. */
import { boundsOf, GRID, onGrid } from "../../geometry/geometry";
import type { ContentBox } from "../model/types";
import { BAND_PADDING, type Band, bandBlocks, type Columns, type Filling, widthForLanes } from "./bands";
import { anchorOf, type Block, blockAt, idOf, type LayoutStyle, PADDING, shift } from "./blocks";
import type { FlowIndex } from "./flow-index";
import { headerSize, roundUp } from "./shapes";
import type { SubnetTable } from "./subnet-rows";

const ZONE = { header: 24, padding: 8 };
const ROW_GAP = 16;
/** Leaves room for an arrow and its label. */
const LINE_GAP = 40;
const HEADER = 48;
/** The most that a table is widened to for the sake of straight lines. */
const MAX_WIDTH_FOR_LANES = 1040;

export interface FilledTable extends SubnetTable {
  /** By the id of the subnet. */
  readonly own: ReadonlyMap<string, Filling>;
  readonly bands: readonly Band[];
}

export function zoneId(network: string | undefined, zone: string): string {
  return `${network}/zone:${zone}`;
}

/** The least room to the left of a subnet's contents, with which traffic from above passes its name. */
function leftOf(subnet: ContentBox, { entries }: Filling, { tight, lanes }: LayoutStyle): number {
  return Math.max(PADDING, lanes ? roundUp(headerSize(subnet, tight).width - Math.min(...entries)) : 0);
}

function columnsOf({ rows, zones, own, bands }: FilledTable, style: LayoutStyle): Columns {
  const { tight, lanes } = style;
  const gap = (zones ? 2 * ZONE.padding : 0) + (tight && !lanes ? 16 : 32);
  const count = Math.max(...rows.map((row) => row.length));
  const header = rows
    .flat()
    .reduce((most, subnet) => Math.max(most, subnet ? headerSize(subnet, tight).width : 0), 0);
  let least = header;
  for (const band of bands) {
    const spanned = band.right - band.left + 1;
    const forLanes = widthForLanes(band, gap, header);
    least = Math.max(
      least,
      (band.area.rect.width + 4 * PADDING - gap * (spanned - 1)) / spanned,
      lanes && forLanes * count <= MAX_WIDTH_FOR_LANES ? forLanes : 0,
    );
  }
  const widthOf = (subnet: ContentBox | undefined): number => {
    const filling = subnet && own.get(subnet.id);
    if (!subnet || !filling) return least;
    const left = leftOf(subnet, filling, style);
    return Math.max(least, left + filling.area.rect.width + (count === 1 ? left : PADDING));
  };
  const widths = Array.from({ length: count }, (_, column) =>
    roundUp(Math.max(...rows.map((row) => widthOf(row[column]))), 2 * GRID),
  );
  let x = zones ? ZONE.padding : 0;
  return { gap, header, widths, lefts: widths.map((width) => (x += width + gap) - width - gap) };
}

/** Its children are the zones, then each subnet followed by the area that holds its nodes, then the bands. */
export function subnetGrid(table: FilledTable, flow: FlowIndex, style: LayoutStyle): Block {
  const { own, bands } = table;
  const columns = columnsOf(table, style);
  const { lefts, widths } = columns;
  const [subnets, spans]: [Block[], Block[]] = [[], []];
  const above = new Map<string | undefined, number>();

  /** Puts the contents of each subnet of a row side by side, and gives their height. */
  const fillCells = (row: SubnetTable["rows"][number], y: number): number => {
    const height = Math.max(...row.map((subnet) => (subnet && own.get(subnet.id)?.area.rect.height) ?? 0));
    for (const [column, subnet] of row.entries()) {
      const filling = subnet && own.get(subnet.id);
      if (!subnet || !filling) continue;
      const [{ area }, x, width] = [filling, lefts[column] ?? 0, widths[column] ?? 0];
      shift(area, {
        x: x + Math.max(leftOf(subnet, filling, style), onGrid((width - area.rect.width) / 2)),
        y,
      });
      area.rect = { x: x + GRID, y, width: width - 2 * GRID, height };
      for (const block of area.children) above.set(idOf(block), anchorOf(block).x);
    }
    return height;
  };

  let y = table.zones ? ZONE.header : 0;
  let headerTop = 0;
  for (const [index, row] of table.rows.entries()) {
    const top = y;
    const inside = row.flatMap((subnet) => (subnet && own.get(subnet.id)) ?? []);
    const hasEdges = inside.some((each) => each.hasEdges);
    // What has no lines, as a NAT gateway hasn't, stays next to its subnet's name.
    const cells = { depth: hasEdges ? Math.min(...inside.map(({ depth }) => depth)) : -1, hasEdges };
    const layers = [
      ...(inside.length > 0 ? [cells] : []),
      ...bands.filter((band) => band.top === index && band.bottom === index),
    ].sort((a, b) => a.depth - b.depth);
    y += headerTop + HEADER;
    for (const [position, layer] of layers.entries()) {
      if ("area" in layer) spans.push(...bandBlocks(layer, y, columns, flow, above));
      y += "area" in layer ? layer.area.rect.height + 2 * BAND_PADDING : GRID + fillCells(row, y + GRID);
      y += layer.hasEdges && layers[position + 1]?.hasEdges ? LINE_GAP : PADDING;
    }
    // A band across two rows lies half in each.
    const across = bands.find((band) => band.top === index && band.bottom > index);
    const reach = across ? across.area.rect.height + 2 * BAND_PADDING - ROW_GAP : 0;
    if (across) spans.push(...bandBlocks(across, y, columns, flow, above));
    y += roundUp(reach / 2);
    for (const [column, box] of row.entries()) {
      if (!box) continue;
      const rect = { x: lefts[column] ?? 0, y: top, width: widths[column] ?? 0, height: y - top };
      subnets.push(blockAt({ type: "box", box, headerTop }, rect), ...[own.get(box.id)?.area ?? []].flat());
    }
    headerTop = reach - roundUp(reach / 2);
    y += layers.length > 0 || across ? ROW_GAP : GRID;
  }

  const { y: first, height } = boundsOf(subnets.map(({ rect }) => rect));
  const parent = table.rows.flat().find(Boolean)?.parent;
  const zones = (table.zones ?? []).map((name, column) =>
    blockAt(
      { type: "box", box: { id: zoneId(parent, name), kind: "zone", name } },
      {
        x: (lefts[column] ?? 0) - ZONE.padding,
        y: 0,
        width: (widths[column] ?? 0) + 2 * ZONE.padding,
        height: first + height + ZONE.padding,
      },
    ),
  );
  const children = [...zones, ...subnets, ...spans];
  return blockAt({ type: "grid" }, boundsOf(children.map(({ rect }) => rect)), children);
}
