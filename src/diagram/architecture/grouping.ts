/** Hides, groups and collapses a picture's content, before it is laid out. */
import { groupBy } from "../../cloud/architecture/model/group-by";
import type { NamedGroup } from "../../io/document";
import { pushTo } from "../../terraform/cache";
import type { Badge, Content, ContentBox, ContentEdge, ContentNode, Marks } from "./model/types";

type Member = ContentBox | ContentNode;

export interface CollapsedContent extends Content {
  readonly nodes: readonly (ContentNode & { readonly members?: readonly string[] })[];
  readonly edges: readonly (ContentEdge & { readonly members: readonly string[] })[];
}

/** A hidden box hides what is in it, and a box all of whose contents are hidden goes too. */
export function withoutHidden(content: Content, hidden: ReadonlySet<string>): Content {
  if (hidden.size === 0) return content;
  const gone = new Set(hidden);
  const all = [...content.boxes, ...content.nodes];
  for (const { id, parent } of all) if (parent !== undefined && gone.has(parent)) gone.add(id);
  const members = groupBy(all, ({ parent }) => parent);
  for (const { id, kind } of content.boxes.toReversed())
    if (kind !== "subnet" && members.get(id)?.every((member) => gone.has(member.id))) gone.add(id);
  const shown = <Each extends Member>(list: readonly Each[]): Each[] =>
    list
      .filter(({ id }) => !gone.has(id))
      .map((each) => ({ ...each, spans: each.spans?.filter((id) => !gone.has(id)) }));
  return {
    ...content,
    boxes: shown(content.boxes),
    nodes: shown(content.nodes),
    edges: content.edges.filter(({ from, to }) => !gone.has(from) && !gone.has(to)),
  };
}

/** Members are in one place if they have the same box, and span the same subnets. */
export function placeOf({ parent = "", spans = [] }: Member): string {
  return [parent, ...spans.toSorted()].join("/");
}

/** Puts each list of members, which must be in one place, into a new box. */
export function withBoxes(
  content: Content,
  added: readonly { box: ContentBox; members: readonly Member[] }[],
): Content {
  if (added.length === 0) return content;
  const parents = new Map(
    added.flatMap(({ box, members }) => members.map(({ id }) => [id, box.id] as const)),
  );
  const moved = <Each extends Member>(each: Each): Each =>
    parents.has(each.id) ? { ...each, parent: parents.get(each.id), spans: undefined } : each;
  const boxes = [
    ...content.boxes.map(moved),
    ...added.map(({ box, members: [first] }) => ({ ...box, parent: first?.parent, spans: first?.spans })),
  ];
  const inside = groupBy(boxes, ({ parent }) => parent);
  const below = (parent: string | undefined): ContentBox[] =>
    (inside.get(parent) ?? []).flatMap((box) => [box, ...below(box.id)]);
  return { ...content, boxes: below(undefined), nodes: content.nodes.map(moved) };
}

/** A group is drawn once in each place that has members of it, so that it never takes a node out of its place. */
export function withNamedGroups(content: Content, groups: ReadonlyMap<string, NamedGroup>): Content {
  const all = [...content.boxes, ...content.nodes];
  const free = new Map(
    all
      .filter((each) => ("kind" in each ? each.kind !== "subnet" : !each.top))
      .map((each) => [each.id, each]),
  );
  const ids = new Set(all.map(({ id }) => id));
  const added = [...groups]
    .filter(([id]) => !ids.has(id))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([id, { name, members }]) => {
      const found = members.toSorted().flatMap((member) => {
        const each = free.get(member);
        return each && free.delete(member) ? [each] : [];
      });
      return [...groupBy(found, placeOf)].map(([place, some], index) => ({
        box: { id: index === 0 ? id : `${id}/${place}`, kind: "group", name, title: "Group" } as const,
        members: some,
      }));
    });
  return withBoxes(content, added);
}

/** Something that stands for several has their status if they agree, and is an update otherwise. */
function mergedStatus(all: readonly Marks[]): Marks["status"] {
  return new Set(all.map(({ status }) => status)).size === 1 ? all[0]?.status : "update";
}

/** As with a stack, what loses some of its members counts as replaced, and must not look like an update. */
function mergedMarks(all: readonly Marks[]): Marks {
  const status = mergedStatus(all);
  const loses =
    status === "update" && all.some((each) => each.status === "delete" || each.status === "replace");
  const onlyMoves = status === "update" && all.every((each) => !each.status || each.status === "move");
  const badges = [
    ...groupBy(
      all.flatMap((each) => each.badges ?? []),
      ({ tone }) => tone,
    ),
  ].map(([tone, same]): Badge => ({ tone, count: same.reduce((sum, { count }) => sum + count, 0) }));
  // A sure update beside it doesn't make a possible loss sure.
  const deciding = all.filter((each) =>
    loses ? each.status === "delete" || each.status === "replace" : each.status && each.status !== "move",
  );
  const uncertain = deciding.length > 0 && deciding.every((each) => each.uncertain);
  return { status: loses ? "replace" : onlyMoves ? "move" : status, uncertain, badges };
}

function collapsedNode(box: ContentBox, inside: readonly Member[]): CollapsedContent["nodes"][number] {
  const { id, parent, name, title, icon = "place/group", spans, kind } = box;
  const nodes = inside.filter((each): each is ContentNode => !("kind" in each));
  const counted: readonly ContentNode[] = nodes.length > 0 ? nodes : inside;
  const marks = mergedMarks(kind === "sort" || kind === "group" ? inside : [box, ...inside]);
  const node = { id, parent, name, title, icon, spans, ...marks, members: inside.map((each) => each.id) };
  if (kind !== "sort") return { ...node, facts: `${counted.length} inside` };
  const isKnown = counted.every(({ count }) => count !== "unknown");
  return {
    ...node,
    title: counted[0]?.name,
    facts: `and ${counted.length - 1} more`,
    count: isKnown ? counted.reduce((sum, { count = 1 }) => sum + Number(count), 0) : "unknown",
  };
}

/** Makes a node of each collapsed box, and one edge of all those of a kind that then have the same ends. */
export function collapse(content: Content, isCollapsed: (box: ContentBox) => boolean): CollapsedContent {
  const all = [...content.boxes, ...content.nodes];
  const parents = new Set(all.map(({ parent }) => parent));
  const holders = new Map<string, string>();
  const inside = new Map<string, Member[]>();
  for (const each of all) {
    const holder = holders.get(each.parent ?? "");
    if (holder !== undefined) pushTo(inside, holder, each);
    if (holder !== undefined || ("kind" in each && parents.has(each.id) && isCollapsed(each)))
      holders.set(each.id, holder ?? each.id);
  }
  const edges = content.edges
    .map((edge) => ({ edge, from: holders.get(edge.from) ?? edge.from, to: holders.get(edge.to) ?? edge.to }))
    .filter(({ from, to }) => from !== to);
  const isFlow = new Set(
    edges.flatMap(({ edge, from, to }) =>
      edge.kind === "reference" ? [] : [`${from}\n${to}`, `${to}\n${from}`],
    ),
  );
  const merged = groupBy(
    edges.filter(
      ({ edge, from, to }) =>
        edge.kind !== "reference" || !isFlow.has(`${from}\n${to}`) || (from === edge.from && to === edge.to),
    ),
    ({ edge, from, to }) => `${edge.kind}:${from}->${to}`,
  );
  return {
    boxes: content.boxes.filter(({ id }) => !holders.has(id)),
    nodes: [
      ...content.boxes.flatMap((box) =>
        holders.get(box.id) === box.id ? [collapsedNode(box, inside.get(box.id) ?? [])] : [],
      ),
      ...content.nodes.filter(({ id }) => !holders.has(id)),
    ],
    edges: [...merged].flatMap(([id, same]) => {
      const [first] = same;
      if (!first) return [];
      const { edge, from, to } = first;
      const members = same.map((each) => each.edge);
      return {
        id: same.length === 1 ? edge.id : id,
        from,
        to,
        kind: edge.kind,
        label: [...new Set(members.map(({ label }) => label).filter(Boolean))].join(", "),
        dashed: members.every(({ dashed }) => dashed),
        status: mergedStatus(members),
        members: members.map((each) => each.id),
      };
    }),
  };
}
