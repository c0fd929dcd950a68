/** Chooses how much of a large picture to collapse, and how to lay it out, so that it opens at a readable size. */
import { groupBy } from "../../cloud/architecture/model/group-by";
import type { Size } from "../geometry/geometry";
import { collapse, placeOf, withBoxes } from "./grouping";
import type { Block } from "./layout/blocks";
import { type LayoutStyle, layOut } from "./layout/layout";
import { TEXT } from "./model/style";
import type { Content, ContentBox, ContentNode } from "./model/types";

/** What a picture is fitted into in a window of 1440 by 900 pixels, as the page opens. */
export const CANVAS: Size = { width: 1150, height: 750 };
export const MIN_NAME_SIZE = 11;

const MAX_NODES = 40;
/** With no more nodes than this, collapsing them would hide more than it gains. */
const FEW_NODES = 12;
/** The legend's, and that of lines which run outside the boxes. */
const MARGIN = { width: 24, height: 40 };
const SCALE = TEXT.name.size / MIN_NAME_SIZE;
const LIMIT = { width: CANVAS.width * SCALE - MARGIN.width, height: CANVAS.height * SCALE - MARGIN.height };
/** In order of preference. */
const STYLES: readonly LayoutStyle[] = [
  { limit: LIMIT, aspect: 1.8, tight: false },
  { limit: LIMIT, aspect: 1.8, tight: true },
  { limit: LIMIT, aspect: 5, tight: true },
  { limit: LIMIT, aspect: 0.8, tight: true },
];

/** Which nodes of one place are put in a box together. */
interface Sorting {
  readonly by: "title" | "icon";
  readonly least: number;
  /** What is then left, and has no flows, makes one more box. */
  readonly rest?: boolean;
}

const SORTINGS: readonly Sorting[] = [
  { by: "title", least: Infinity },
  { by: "title", least: 8 },
  { by: "title", least: 4 },
  { by: "title", least: 2 },
  { by: "icon", least: 2 },
  { by: "icon", least: 2, rest: true },
];

function sortBox(key: string, members: readonly (ContentNode | ContentBox)[], isRest = false) {
  const [[title, commonest] = ["", []], ...others] = [...groupBy(members, (each) => each.title ?? "")].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const name = isRest ? "Other resources" : others.length > 0 ? `${title} and others` : title;
  const box: ContentBox = {
    id: `${members[0] && placeOf(members[0])}/sort:${key}`,
    kind: "sort",
    name,
    icon: isRest ? undefined : commonest[0]?.icon,
  };
  return { box, members };
}

function sorted(content: Content, { by, least, rest }: Sorting): Content {
  const used = new Set(
    [...content.boxes, ...content.nodes].flatMap(({ parent, spans = [] }) => [parent, ...spans]),
  );
  const inFlows = new Set(
    content.edges.flatMap(({ kind, from, to }) => (kind === "reference" ? [] : [from, to])),
  );
  const unused = content.boxes.filter(
    ({ id, kind, zone }) => kind === "subnet" && zone === undefined && !used.has(id) && !inFlows.has(id),
  );
  const subnets = [...groupBy(unused, placeOf).values()]
    .filter((members) => least < Infinity && members.length >= 4)
    .map((members) =>
      sortBox(
        "subnets",
        members.map((each) => ({ ...each, title: "Empty subnets" })),
      ),
    );
  const nodes = [
    ...groupBy(
      content.nodes.filter(({ top }) => !top),
      placeOf,
    ).values(),
  ].flatMap((all) => {
    const sorts = [...groupBy(all, (node) => node[by] ?? "")].filter(
      ([key, members]) => key !== "" && members.length >= least,
    );
    const taken = new Set(sorts.flatMap(([, members]) => members));
    const left = rest ? all.filter((node) => !taken.has(node) && !inFlows.has(node.id)) : [];
    return [
      ...sorts.map(([key, members]) => sortBox(key, members)),
      ...(left.length > 1 ? [sortBox("other", left, true)] : []),
    ];
  });
  return withBoxes(content, [...subnets, ...nodes]);
}

interface Step {
  /** With the boxes that sorting adds. */
  readonly content: Content;
  readonly collapsed: ReadonlySet<string>;
}

/** Ever more collapsed: first nodes of one sort, and then boxes, the innermost first. */
function* stepsOf(given: Content): Generator<Step> {
  const sortsIn = ({ boxes }: Content): string[] =>
    boxes.flatMap(({ id, kind, closedAtFirst }) => (kind === "sort" || closedAtFirst ? [id] : []));
  const isSmall = given.nodes.length <= FEW_NODES;
  // In a tree of folders or modules, the boxes say more than the sorts do.
  const isTree = given.boxes.some(({ kind }) => kind === "folder" || kind === "module");
  let content = given;
  for (const sorting of SORTINGS.slice(0, isTree ? 1 : isSmall ? 2 : undefined)) {
    content = sorted(given, sorting);
    yield { content, collapsed: new Set(sortsIn(content)) };
  }
  if (isSmall && given.boxes.length <= MAX_NODES) return;
  const depths = new Map<string | undefined, number>();
  for (const { id, parent } of given.boxes) depths.set(id, (depths.get(parent) ?? 0) + 1);
  const members = groupBy([...given.boxes, ...given.nodes], ({ parent }) => parent);
  const sizes = new Map<string, number>();
  for (const { id } of given.boxes.toReversed())
    sizes.set(
      id,
      (members.get(id) ?? []).reduce((sum, each) => sum + (sizes.get(each.id) ?? 1), 1),
    );
  // A box that holds nearly everything would leave nothing to see.
  const boxes = given.boxes.filter(({ id, kind }) => {
    const size = sizes.get(id) ?? 0;
    return kind !== "subnet" && size > 2 && size < (given.boxes.length + given.nodes.length) * 0.9;
  });
  const collapsed = new Set(sortsIn(content));
  for (const [, level] of [...groupBy(boxes, ({ id }) => depths.get(id) ?? 0)].sort(([a], [b]) => b - a)) {
    level.sort((a, b) => (sizes.get(b.id) ?? 0) - (sizes.get(a.id) ?? 0));
    for (const count of new Set([1, Math.ceil(level.length / 2), level.length])) {
      for (const { id } of level.slice(0, count)) collapsed.add(id);
      yield { content, collapsed: new Set(collapsed) };
    }
  }
  for (const sorting of isTree ? SORTINGS.slice(1, 4) : []) {
    content = sorted(given, sorting);
    yield { content, collapsed: new Set([...collapsed, ...sortsIn(content)]) };
  }
}

export interface Overview extends Step {
  readonly style: LayoutStyle;
  /** The layout with just those boxes collapsed, if it was made. */
  readonly layout: Block | undefined;
}

/** The first step and style that fit, or else those that come nearest. */
export function overviewOf(content: Content): Overview {
  let best: (Overview & { zoom: number }) | undefined;
  let last: Step = { content, collapsed: new Set() };
  let count = Infinity;
  for (const step of stepsOf(content)) {
    const shown = collapse(step.content, ({ id }) => step.collapsed.has(id));
    last = step;
    if (shown.nodes.length > MAX_NODES || shown.nodes.length + shown.boxes.length === count) continue;
    count = shown.nodes.length + shown.boxes.length;
    for (const style of STYLES) {
      const layout = layOut(shown, style);
      const zoom = Math.min(LIMIT.width / layout.rect.width, LIMIT.height / layout.rect.height);
      if (zoom >= 1) return { ...step, style, layout };
      // Collapsing more has to be worth it.
      if (!best || zoom > best.zoom * (best.collapsed === step.collapsed ? 1 : 1.1))
        best = { ...step, style, layout, zoom };
      // No other style would make up for so much.
      if (zoom < (style.tight ? 0.7 : 0.55)) break;
    }
  }
  return best ?? { ...last, style: { limit: LIMIT, aspect: 1.8, tight: true }, layout: undefined };
}
