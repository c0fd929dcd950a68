/** Chooses how much of a large picture to collapse, and how to lay it out, so that it opens at a readable size. */
import { groupBy } from "../../cloud/architecture/model/group-by";
import type { Size } from "../geometry/geometry";
import { collapse } from "./grouping";
import type { Block, LayoutStyle } from "./layout/blocks";
import { layOut } from "./layout/layout";
import { TEXT } from "./model/style";
import type { Content, ContentBox } from "./model/types";
import { type Sorting, withSorts } from "./sorts";

/** What a picture is fitted into in a window of 1440 by 900 pixels, as the page opens. */
export function canvasFor({ hasBanner }: Pick<Content, "hasBanner">): Size {
  return { width: 1150, height: hasBanner ? 710 : 750 };
}

export const MIN_NAME_SIZE = 11;

const MAX_NODES = 40;
const MANY_NODES = 24;
/** With no more nodes than this, collapsing them would hide more than it gains. */
const FEW_NODES = 12;
/** The legend's, and that of lines which run outside the boxes. */
const MARGIN = { width: 24, height: 40 };
/** Another layout of the same nodes has to be so much smaller to be worth its tighter look. */
const LEAST_GAIN = 1.04;

/** In order of preference. Within their limit, text of the given role is readable. */
function stylesFor(
  content: Content,
  role: "name" | "detail",
): [roomy: LayoutStyle, tight: LayoutStyle, ...others: LayoutStyle[]] {
  const { width, height } = canvasFor(content);
  const scale = TEXT[role].size / MIN_NAME_SIZE;
  const limit = { width: width * scale - MARGIN.width, height: height * scale - MARGIN.height };
  const tight = { limit, aspect: 1.8, tight: true, lanes: true };
  return [
    { ...tight, tight: false },
    tight,
    { ...tight, aspect: 5 },
    // A box that takes all the width leaves none for what goes beside it.
    { ...tight, limit: { ...limit, width: limit.width * 0.85 }, aspect: 3 },
    { ...tight, aspect: 1.2, lanes: false },
  ];
}

/** With flows to show, what has none is collapsed before nodes that have some are. */
const SORTINGS: readonly Sorting[] = [
  { by: "title", least: Infinity },
  { by: "title", least: 8 },
  { by: "title", least: 4 },
  { by: "title", least: 4, rest: true },
  { by: "title", least: 2, rest: true },
  { by: "icon", least: 2, rest: true },
];
/** Names a little smaller than the goal are better than a picture with its main network collapsed. */
const ZOOM_BEFORE_LAST_RESORT = 0.92;

interface Step {
  /** With the boxes that sorting adds. */
  readonly content: Content;
  readonly collapsed: ReadonlySet<string>;
  /** It collapses a box that traffic runs through. */
  readonly isLastResort?: boolean;
}

/** The boxes that may be collapsed, in turns: the innermost first, and of those the largest. */
function* turnsOf({ boxes, nodes, edges }: Content, withTraffic: boolean): Generator<string[]> {
  const depths = new Map<string | undefined, number>();
  for (const { id, parent } of boxes) depths.set(id, (depths.get(parent) ?? 0) + 1);
  const members = groupBy([...boxes, ...nodes], ({ parent }) => parent);
  const sizes = new Map<string, number>();
  const busy = new Set(edges.flatMap(({ kind, from, to }) => (kind === "traffic" ? [from, to] : [])));
  for (const { id } of boxes.toReversed()) {
    const inside = members.get(id) ?? [];
    sizes.set(
      id,
      inside.reduce((sum, each) => sum + (sizes.get(each.id) ?? 1), 1),
    );
    if (inside.some((each) => busy.has(each.id))) busy.add(id);
  }
  const sizeOf = ({ id }: ContentBox): number => sizes.get(id) ?? 0;
  const total = boxes.length + nodes.length;
  // A box that holds nearly everything would leave nothing to see, and one with most of it is kept as long as can be.
  const candidates = boxes.filter((box) => {
    const isMain =
      busy.has(box.id) || (box.kind !== "folder" && box.kind !== "module" && sizeOf(box) > total / 2);
    return box.kind !== "subnet" && sizeOf(box) > 2 && sizeOf(box) < total * 0.9 && isMain === withTraffic;
  });
  for (const [, level] of [...groupBy(candidates, ({ id }) => depths.get(id) ?? 0)].sort(
    ([a], [b]) => b - a,
  )) {
    const ids = level.sort((a, b) => sizeOf(b) - sizeOf(a)).map(({ id }) => id);
    for (const count of new Set([1, Math.ceil(ids.length / 2), ids.length])) yield ids.slice(0, count);
  }
}

/** Ever more collapsed: nodes of one sort, and then boxes. In a tree of folders or modules, the boxes go first. */
function* stepsOf(given: Content): Generator<Step> {
  const isTree = given.boxes.some(({ kind }) => kind === "folder" || kind === "module");
  const hasFlows = given.edges.some(({ kind }) => kind !== "reference");
  const sortings = SORTINGS.map((sorting) =>
    hasFlows || sorting.by === "icon" ? sorting : { ...sorting, rest: false },
  );
  const isSmall = given.nodes.length <= FEW_NODES && given.boxes.length <= MAX_NODES;
  const closed = new Set(given.boxes.flatMap(({ id, closedAtFirst }) => (closedAtFirst ? [id] : [])));
  let content = given;
  const step = (isLastResort = false): Step => {
    const sorts = content.boxes.flatMap(({ id, kind }) => (kind === "sort" ? [id] : []));
    return { content, collapsed: new Set([...closed, ...sorts]), isLastResort };
  };
  function* bySort(from: number, to?: number): Generator<Step> {
    for (const sorting of sortings.slice(from, to)) {
      content = withSorts(given, sorting);
      yield step();
    }
  }
  function* byBox(withTraffic: boolean): Generator<Step> {
    for (const ids of turnsOf(given, withTraffic)) {
      for (const id of ids) closed.add(id);
      yield step(withTraffic && !isTree);
    }
  }
  const first = isTree ? 1 : isSmall ? 2 : 4;
  yield* bySort(0, first);
  if (isSmall) return;
  yield* byBox(false);
  if (isTree) yield* byBox(true);
  yield* bySort(first);
  if (!isTree) yield* byBox(true);
}

function* numbered(content: Content): Generator<Step & { readonly index: number }> {
  let index = 0;
  for (const step of stepsOf(content)) yield { ...step, index: index++ };
}

export interface Overview extends Step {
  /** Which of the steps it is. */
  readonly index: number;
  readonly style: LayoutStyle;
  /** The layout with just those boxes collapsed, if it was made. */
  readonly layout: Block | undefined;
}

function zoomOf({ rect }: Block, { limit }: LayoutStyle): number {
  return Math.min(limit.width / rect.width, limit.height / rect.height);
}

interface Fit {
  readonly style: LayoutStyle;
  readonly layout: Block;
}

/** Where the names are readable and the facts are not, the same nodes may fit in less room. Nothing more is collapsed for that. */
function compacted(content: Content, shown: Content, first: Fit): Fit {
  const styles = stylesFor(content, "detail");
  let [best, bestZoom] = [first, zoomOf(first.layout, styles[0])];
  if (bestZoom >= 1 || shown.nodes.length > MANY_NODES) return first;
  for (const style of styles) {
    const layout = layOut(shown, style);
    const zoom = zoomOf(layout, style);
    if (zoom >= 1) return { style, layout };
    if (zoom > bestZoom * LEAST_GAIN) [best, bestZoom] = [{ style, layout }, zoom];
  }
  return best;
}

/** The first step and style that fit, or else those that come nearest. */
function search(content: Content): Overview {
  const styles = stylesFor(content, "name");
  const [, tight] = styles;
  let best: (Overview & { zoom: number }) | undefined;
  let last: Omit<Overview, "style" | "layout"> = { content, collapsed: new Set(), index: 0 };
  let count = Infinity;
  for (const step of numbered(content)) {
    if (step.isLastResort && best && best.zoom >= ZOOM_BEFORE_LAST_RESORT) break;
    const shown = collapse(step.content, ({ id }) => step.collapsed.has(id));
    last = step;
    if (shown.nodes.length > MAX_NODES || shown.nodes.length + shown.boxes.length === count) continue;
    count = shown.nodes.length + shown.boxes.length;
    // Many nodes take long to lay out, and never fit with room to spare.
    for (const style of shown.nodes.length > MANY_NODES ? [tight] : styles) {
      const layout = layOut(shown, style);
      const zoom = zoomOf(layout, tight);
      if (zoom >= 1) return { ...step, ...compacted(content, shown, { style, layout }) };
      // Collapsing more has to be worth it.
      if (!best || zoom > best.zoom * (best.collapsed === step.collapsed ? 1 : 1.1))
        best = { ...step, style, layout, zoom };
      // No other style would make up for so much.
      if (zoom < (style.tight ? 0.8 : 0.65)) break;
    }
  }
  return best ?? { ...last, style: tight, layout: undefined };
}

let latest: { readonly key: string; readonly index: number; readonly style: LayoutStyle } | undefined;

/** Dragging, collapsing, new marks and most typing leave the shapes as they were, and then the search isn't made again. */
export function overviewOf(content: Content): Overview {
  const key = JSON.stringify(content, (name, value: unknown) =>
    name === "status" || name === "uncertain" || name === "badges" ? undefined : value,
  );
  if (latest?.key === key) {
    const { index, style } = latest;
    // The caller moves things in a layout, so that can't be kept.
    for (const step of numbered(content))
      if (step.index === index) return { ...step, style, layout: undefined };
  }
  const overview = search(content);
  latest = { key, index: overview.index, style: overview.style };
  return overview;
}
