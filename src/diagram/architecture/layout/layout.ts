/** Lays out nested boxes from the inside out. */
import { groupBy } from "../../../cloud/architecture/model/group-by";
import type { Point } from "../../../io/document";
import {
  boundsOf,
  GRID,
  inflated,
  ORIGIN,
  onGrid,
  overlaps,
  type Rect,
  rectAt,
  type Size,
} from "../../geometry/geometry";
import type { Content, ContentBox, ContentEdge, ContentNode } from "../model/types";
import { anchorOf, type Block, blockOf, blocksIn, idOf, PADDING, shift } from "./blocks";
import { type Link, WEIGHTS } from "./costs";
import { type Item, place } from "./place";
import { headerSize, nodeShape, roundUp } from "./shapes";
import { type Band, type Filling, subnetGrid } from "./subnet-grid";
import { extentOf, subnetTables } from "./subnet-rows";

export interface LayoutStyle {
  /** What the whole should fit in. */
  readonly limit: Size;
  /** The width, over the height, that the inside of a box aims at. */
  readonly aspect: number;
  /** Shorter lines of text, and no room spent on straight lines. */
  readonly tight: boolean;
}

type Member = ContentBox | ContentNode;

/** The depth of what has no flows, which goes last. */
const NO_DEPTH = 1e6;
const MAX_LINKS_FOR_A_PAIR = 3;
/** A box is stretched by this much at most to line up with its neighbours. */
const MAX_STRETCH = 200;
const TOP_GAP = 40;

/** The number of steps from the start of the flow to each node. A cycle is entered where it was first reached. */
function depthsOf(edges: readonly ContentEdge[]): Map<string, number> {
  const flows = edges.filter(({ kind }) => kind !== "reference");
  const leaving = groupBy(flows, ({ from }) => from);
  const waiting = new Map([...groupBy(flows, ({ to }) => to)].map(([id, all]) => [id, all.length]));
  const depths = new Map([...leaving.keys()].filter((id) => !waiting.has(id)).map((id) => [id, 0]));
  const done = new Set<string>();
  const visit = (start: string): void => {
    const queue = done.has(start) ? [] : [start];
    for (const id of queue) {
      done.add(id);
      for (const { to } of leaving.get(id) ?? []) {
        if (done.has(to)) continue;
        depths.set(to, Math.max(depths.get(to) ?? 0, (depths.get(id) ?? 0) + 1));
        waiting.set(to, (waiting.get(to) ?? 0) - 1);
        if (waiting.get(to) === 0) queue.push(to);
      }
    }
  };
  for (const id of Array.from(depths.keys())) visit(id);
  for (const id of depths.keys()) visit(id);
  for (const id of leaving.keys()) visit(id);
  return depths;
}

/** Boxes side by side or one above the other look tidier with their sides in line. */
function alignSides(blocks: readonly Block[]): void {
  const boxes = blocks.filter(({ content }) => content.type !== "node");
  if (blocks.length > 40) return;
  for (const block of boxes.filter(({ content }) => content.type === "box")) {
    for (const other of boxes) {
      const [own, both] = [block.rect, boundsOf([block.rect, other.rect])];
      const isBeside = both.height < own.height + other.rect.height;
      if (!isBeside && both.width >= own.width + other.rect.width) continue;
      if (isBeside && block.children.length === 0) continue;
      const grown = isBeside
        ? { ...own, y: both.y, height: both.height }
        : { ...own, x: both.x, width: both.width };
      const isNear = grown.width + grown.height - own.width - own.height <= MAX_STRETCH;
      if (isNear && blocks.every((each) => each === block || !overlaps(inflated(grown, GRID), each.rect)))
        block.rect = grown;
    }
  }
}

class Layout {
  readonly #members: Map<string | undefined, Member[]>;
  readonly #edgesAt: Map<string, { edge: ContentEdge }[]>;
  readonly #depths: Map<string, number>;
  readonly #style: LayoutStyle;

  constructor({ boxes, nodes, edges }: Content, style: LayoutStyle) {
    this.#members = groupBy<string | undefined, Member>([...boxes, ...nodes], ({ parent }) => parent);
    const strongestFirst = edges.toSorted((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]);
    this.#edgesAt = groupBy(
      strongestFirst.flatMap((edge) => [edge.from, edge.to].map((id) => ({ id, edge }))),
      ({ id }) => id,
    );
    this.#depths = depthsOf(edges);
    this.#style = style;
  }

  #edgesOf(id: string | undefined): ContentEdge[] {
    return id === undefined ? [] : (this.#edgesAt.get(id) ?? []).map(({ edge }) => edge);
  }

  #depthOf(block: Block): number {
    return blocksIn(block).reduce(
      (least, each) => Math.min(least, this.#depths.get(idOf(each) ?? "") ?? NO_DEPTH),
      NO_DEPTH,
    );
  }

  /** The middles of the nodes in `block` that get traffic from outside all the `ids`. */
  #entries(block: Block, ids: { has(id: string): boolean }): number[] {
    const entered = blocksIn(block).filter((each) =>
      this.#edgesOf(idOf(each)).some(({ kind, from }) => kind === "traffic" && !ids.has(from)),
    );
    return [...new Set(entered.map((each) => anchorOf(each).x))];
  }

  /** Places blocks by the lines between them. Nodes, and empty boxes, each get the room of the largest, so that they line up. */
  #area(blocks: Block[], limit: Size, aspect: number, extraGap = 0): Block {
    const isNode = ({ content }: Block): boolean => content.type === "node";
    const isEmptyBox = (block: Block): boolean => !isNode(block) && block.children.length === 0;
    const largest = (some: Block[]): Rect => boundsOf(some.map(({ rect }) => rect));
    const [nodeSlot, boxSlot] = [largest(blocks.filter(isNode)), largest(blocks.filter(isEmptyBox))];
    for (const block of blocks) {
      const { content, rect } = block;
      if (isEmptyBox(block)) block.rect = { ...rect, width: boxSlot.width };
      if (content.type === "node" && content.shape.texts[0]?.align !== "start")
        shift(block, { x: (nodeSlot.width - rect.width) / 2, y: 0 });
    }
    const ends = new Map(
      blocks.flatMap((block, index) =>
        blocksIn(block).map((each) => [idOf(each) ?? "", { index, at: anchorOf(each) }] as const),
      ),
    );
    const links: Link[] = [];
    const counts = new Map<number, number>();
    let hasEdges = false;
    for (const [id, start] of ends) {
      for (const { from, to, kind } of this.#edgesOf(id)) {
        const end = ends.get(to);
        hasEdges ||= end?.index !== start.index || ends.get(from)?.index !== start.index;
        if (from !== id || !end || end.index === start.index) continue;
        const pair = start.index * blocks.length + end.index;
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
        if ((counts.get(pair) ?? 0) <= MAX_LINKS_FOR_A_PAIR)
          links.push({ from: start.index, to: end.index, start: start.at, end: end.at, kind });
      }
    }
    const items = blocks.map((block): Item => {
      const { width, height } = isNode(block) ? nodeSlot : block.rect;
      return {
        width,
        height: roundUp(height),
        entries: this.#entries(block, ends),
        depth: this.#depthOf(block),
      };
    });
    const gap = hasEdges ? { x: 24, y: 40 + extraGap } : { x: 16, y: 16 + extraGap };
    const spots = place(items, links, { gap, aspect, limit });
    blocks.forEach((block, index) => shift(block, spots[index] ?? ORIGIN));
    alignSides(blocks);
    return blockOf(
      { type: "area" },
      boundsOf(items.map((item, index) => rectAt(spots[index]?.x ?? 0, spots[index]?.y ?? 0, item))),
      blocks,
    );
  }

  #block(member: Member, limit: Size, isBeside = false): Block {
    if ("kind" in member) return this.#box(member, limit);
    const shape = nodeShape(member, isBeside ? "beside" : this.#style.tight ? "tight" : "below");
    return blockOf({ type: "node", node: member, shape }, shape);
  }

  #filling(members: readonly Member[], limit: Size, aspect: number, inBand: boolean): Filling {
    const isBeside = inBand && members.length <= 4;
    const area = this.#area(
      members.map((member) => this.#block(member, limit, isBeside)),
      limit,
      aspect,
      inBand ? 16 : 0,
    );
    return {
      area,
      depth: this.#depthOf(area),
      hasEdges: blocksIn(area).some((each) => this.#edgesOf(idOf(each)).length > 0),
    };
  }

  /** The blocks of a box's members, with its subnets and what spans them made into grids. */
  #blocksOf(members: readonly Member[], limit: Size): Block[] {
    const subnets = members.filter((each): each is ContentBox => "kind" in each && each.kind === "subnet");
    const spanning = [
      ...groupBy(
        members.filter(({ spans }) => spans?.length),
        ({ spans }) => JSON.stringify(spans?.toSorted()),
      ).values(),
    ];
    const spansOf = (group: readonly Member[]): readonly string[] => group[0]?.spans ?? [];
    const depthOf = ({ id }: Member): number =>
      [
        ...(this.#members.get(id) ?? []),
        ...spanning.filter((group) => spansOf(group).includes(id)).flat(),
      ].reduce(
        (least, each) => Math.min(least, depthOf(each), NO_DEPTH - 1),
        this.#depths.get(id) ?? NO_DEPTH,
      );
    const subnetDepths = new Map(subnets.map((subnet) => [subnet, depthOf(subnet)]));
    const inGrids = new Set<Member>();
    const grids = subnetTables(
      subnets,
      spanning.map(spansOf),
      (subnet) => subnetDepths.get(subnet) ?? NO_DEPTH,
    ).map((table) => {
      const columns = Math.max(...table.rows.map((row) => row.length));
      const own = new Map<string, Filling>();
      for (const subnet of table.rows.flat()) {
        if (!subnet) continue;
        inGrids.add(subnet);
        const inside = this.#members.get(subnet.id);
        if (inside)
          own.set(
            subnet.id,
            this.#filling(
              inside,
              { ...limit, width: limit.width / Math.min(2, columns) },
              2 * this.#style.aspect,
              false,
            ),
          );
      }
      const bands: Band[] = [];
      for (const group of spanning) {
        const extent = extentOf(table, spansOf(group));
        const isTaken =
          extent &&
          extent.bottom > extent.top &&
          bands.some(({ top, bottom }) => top === extent.top && bottom > top);
        if (!extent || isTaken) continue;
        for (const member of group) inGrids.add(member);
        bands.push({
          ...extent,
          ...this.#filling(group, { ...limit, width: limit.width - 96 }, 4 * this.#style.aspect, true),
        });
      }
      return subnetGrid(table, own, bands, this.#style.tight);
    });
    const withSubnets = (member: Member): Member =>
      member.spans?.length
        ? {
            ...member,
            facts: [`in ${member.spans.length} subnets`, member.facts].filter(Boolean).join(" · "),
          }
        : member;
    return [
      ...grids,
      ...members
        .filter((member) => !inGrids.has(member))
        .map((member) => this.#block(withSubnets(member), limit)),
    ];
  }

  #box(box: ContentBox, outer: Size): Block {
    const header = headerSize(box, this.#style.tight);
    const members = this.#members.get(box.id);
    if (!members) return blockOf({ type: "box", box }, header);
    const limit = {
      width: Math.max(200, outer.width - 2 * PADDING),
      height: Math.max(200, outer.height - header.height - PADDING),
    };
    const area = this.#area(this.#blocksOf(members, limit), limit, this.#style.aspect);
    const top = header.height + (area.children.some(({ content }) => content.type === "node") ? GRID : 0);
    // Traffic from above should pass the header on its right, and the contents stay in the middle if they are narrow.
    const entries = this.#style.tight ? [] : this.#entries(area, new Set(blocksIn(area).map(idOf)));
    const clear = roundUp(header.width + GRID - Math.min(...entries));
    const left = Math.max(PADDING, clear, roundUp((header.width - area.rect.width) / 2));
    const width = left + area.rect.width + (area.rect.width < 400 ? left : PADDING);
    shift(area, { x: left, y: top });
    const block = blockOf(
      { type: "box", box },
      { width, height: top + area.rect.height + PADDING },
      area.children,
    );
    // A box that is alone in another fills it.
    for (
      let [only, ...more] = block.children, inset = PADDING;
      only?.content.type === "box" && more.length === 0;
      inset += PADDING
    ) {
      only.rect = { ...only.rect, x: inset, width: width - 2 * inset };
      [only, ...more] = only.children;
    }
    return block;
  }

  whole(): Block {
    const members = this.#members.get(undefined) ?? [];
    const tops = members
      .filter((member) => "top" in member && member.top)
      .map((member) => this.#block(member, this.#style.limit, true));
    const { width, height } = this.#style.limit;
    const limit = { width, height: height - (tops[0] ? tops[0].rect.height + TOP_GAP : 0) };
    const area = this.#area(
      this.#blocksOf(
        members.filter((member) => !("top" in member && member.top)),
        limit,
      ),
      limit,
      width / height,
    );
    const anchors = new Map(blocksIn(area).map((block) => [idOf(block), anchorOf(block)]));
    let free = -Infinity;
    for (const top of tops) {
      const targets = this.#edgesOf(idOf(top)).flatMap(({ to }): Point[] => [anchors.get(to) ?? []].flat());
      const highest = targets
        .filter(({ y }) => targets.every((other) => other.y >= y))
        .map(({ x }) => x)
        .sort((a, b) => a - b);
      const x = Math.max(
        free,
        onGrid(highest[(highest.length - 1) >> 1] ?? area.rect.width / 2) - anchorOf(top).x,
      );
      area.children.push(shift(top, { x, y: -top.rect.height - TOP_GAP }));
      free = x + top.rect.width + PADDING;
    }
    area.rect = boundsOf(area.children.map(({ rect }) => rect));
    return area;
  }
}

export function layOut(content: Content, style: LayoutStyle): Block {
  return new Layout(content, style).whole();
}
