/** Lays out nested boxes from the inside out. */
import { groupBy } from "../../../cloud/architecture/model/group-by";
import type { Point } from "../../../io/document";
import { boundsOf, GRID, onGrid, type Size } from "../../geometry/geometry";
import type { Content, ContentBox, ContentNode } from "../model/types";
import { areaOf } from "./area";
import type { Band, Filling } from "./bands";
import { anchorOf, type Block, blockOf, blocksIn, idOf, type LayoutStyle, PADDING, shift } from "./blocks";
import { FlowIndex, NO_DEPTH } from "./flow-index";
import { headerShape, headerSize, nodeShape, roundUp } from "./shapes";
import { subnetGrid } from "./subnet-grid";
import { extentOf, subnetTables } from "./subnet-rows";

type Member = ContentBox | ContentNode;

/** The most nodes in a band that have their text beside them. */
const MAX_BESIDE = 4;
/** The height of a node, and of its line, above a box. */
const ROW_ABOVE = 104;
/** Between what stands on top and everything else. */
export const TOP_GAP = 40;

class Layout {
  readonly #members: Map<string | undefined, Member[]>;
  /** The box that each node or box is in. */
  readonly #boxOf = new Map<string, ContentBox>();
  readonly #flow: FlowIndex;
  readonly #style: LayoutStyle;

  constructor({ boxes, nodes, edges }: Content, style: LayoutStyle) {
    this.#members = groupBy<string | undefined, Member>([...boxes, ...nodes], ({ parent }) => parent);
    for (const box of boxes) for (const { id } of this.#members.get(box.id) ?? []) this.#boxOf.set(id, box);
    this.#flow = new FlowIndex(edges);
    this.#style = style;
  }

  #area(blocks: Block[], limit: Size, aspect: number, extraGap = 0): Block {
    return areaOf(blocks, this.#flow, { limit, aspect, extraGap, tight: this.#style.tight });
  }

  /** Such a node stands in a row of its own above a box, where its text takes less room beside it. */
  #leadsIntoBox({ id, parent }: Member): boolean {
    const isInNetwork = (box: ContentBox | undefined): boolean =>
      box !== undefined &&
      box.id !== parent &&
      (box.kind === "subnet" || box.kind === "network" || isInNetwork(this.#boxOf.get(box.id)));
    const leaving = this.#flow.edgesAt(id).filter(({ kind, from }) => kind === "traffic" && from === id);
    return leaving.some(({ to }) => isInNetwork(this.#boxOf.get(to)));
  }

  #block(member: Member, limit: Size, isBeside = false): Block {
    if ("kind" in member) return this.#box(member, limit);
    const shape = nodeShape(member, isBeside ? "beside" : this.#style.tight ? "tight" : "below");
    return blockOf({ type: "node", node: member, shape }, shape);
  }

  #filling(
    members: readonly Member[],
    limit: Size,
    aspect: number,
    isBeside: boolean,
    extraGap = 0,
  ): Filling {
    const area = this.#area(
      members.map((member) => this.#block(member, limit, isBeside)),
      limit,
      aspect,
      extraGap,
    );
    return {
      area,
      depth: this.#flow.depthIn(area),
      entries: this.#flow.entriesOf(area),
      hasEdges: blocksIn(area).some((each) => this.#flow.edgesAt(idOf(each)).length > 0),
    };
  }

  /** The blocks of a box's members, with its subnets and what spans them made into grids. */
  #blocksOf(members: readonly Member[], outer: Size): Block[] {
    const hasRowAbove = members.some((member) => !member.spans?.length && this.#leadsIntoBox(member));
    const limit = hasRowAbove ? { ...outer, height: outer.height - ROW_ABOVE } : outer;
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
      ].reduce((least, each) => Math.min(least, depthOf(each), NO_DEPTH - 1), this.#flow.depthOf(id));
    const subnetDepths = new Map(subnets.map((subnet) => [subnet, depthOf(subnet)]));
    const inGrids = new Set<Member>();
    const grids = subnetTables(
      subnets,
      spanning.map(spansOf),
      (subnet) => subnetDepths.get(subnet) ?? NO_DEPTH,
    ).map((table) => {
      const inTable = table.rows.flat().flatMap((subnet) => subnet ?? []);
      for (const subnet of inTable) inGrids.add(subnet);
      const bands: Band[] = [];
      for (const group of spanning) {
        const extent = extentOf(table, spansOf(group));
        const isTaken =
          extent &&
          extent.bottom > extent.top &&
          bands.some(({ top, bottom }) => top === extent.top && bottom > top);
        if (!extent || isTaken) continue;
        for (const member of group) inGrids.add(member);
        const inBand = { ...limit, width: limit.width - 96 };
        bands.push({
          ...extent,
          ...this.#filling(group, inBand, 4 * this.#style.aspect, group.length <= MAX_BESIDE, PADDING),
        });
      }
      const inCell = { ...limit, width: limit.width / (table.rows.some((row) => row.length > 1) ? 2 : 1) };
      const own = new Map<string, Filling>();
      for (const { id } of inTable) {
        const inside = this.#members.get(id);
        // Next to bands, a subnet's only node looks like theirs.
        if (inside)
          own.set(
            id,
            this.#filling(inside, inCell, 2 * this.#style.aspect, bands.length > 0 && inside.length === 1),
          );
      }
      return subnetGrid({ ...table, own, bands }, this.#flow, this.#style);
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
        .map((member) =>
          this.#block(withSubnets(member), limit, this.#style.tight && this.#leadsIntoBox(member)),
        ),
    ];
  }

  #box(box: ContentBox, outer: Size): Block {
    const members = this.#members.get(box.id);
    // An empty subnet outside a zone has only its name to tell it from the next.
    const header = headerSize(box, this.#style.tight && members !== undefined);
    if (!members) return blockOf({ type: "box", box }, header);
    const limit = {
      width: Math.max(200, outer.width - 2 * PADDING),
      height: Math.max(200, outer.height - header.height - PADDING),
    };
    const area = this.#area(this.#blocksOf(members, limit), limit, this.#style.aspect);
    const top = header.height + (area.children.some(({ content }) => content.type === "node") ? GRID : 0);
    // Traffic from above should pass the header on its right, and the contents stay in the middle if they are narrow.
    const entries = this.#style.lanes ? this.#flow.entriesOf(area) : [];
    const clear = roundUp(roundUp(headerShape(box, Infinity).width, 2 * GRID) + GRID - Math.min(...entries));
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
      const targets = this.#flow
        .edgesAt(idOf(top))
        .flatMap(({ to }): Point[] => [anchors.get(to) ?? []].flat());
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
