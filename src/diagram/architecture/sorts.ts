/** Puts nodes of one sort into boxes, which a large picture opens with collapsed. */
import { groupBy } from "../../cloud/architecture/model/group-by";
import { placeOf, withBoxes } from "./grouping";
import type { Content, ContentBox, ContentNode } from "./model/types";

type Member = ContentBox | ContentNode;

/** Which nodes of one place go in a box together. */
export interface Sorting {
  readonly by: "title" | "icon";
  /** The fewest that make a box. */
  readonly least: number;
  /** Everything that has no flows makes one box, whatever its sort. */
  readonly rest?: boolean;
}

/** Boxes with nothing in them, by kind: how many are worth collapsing, and what they are then called. */
const EMPTY_BOXES = [
  { kind: "account", least: 2, name: "Other accounts" },
  { kind: "network", least: 3, name: "Other networks" },
  { kind: "subnet", least: 4, name: "Empty subnets" },
] as const;

interface SortBox {
  readonly box: ContentBox;
  readonly members: readonly Member[];
}

function sortBox(key: string, members: readonly Member[], name: string, icon: string | undefined): SortBox {
  return {
    box: { id: `${members[0] && placeOf(members[0])}/sort:${key}`, kind: "sort", name, icon },
    members,
  };
}

/** It takes its name from the commonest of its members. */
function boxOfSort(key: string, members: readonly ContentNode[]): SortBox {
  const titles = [...groupBy(members, ({ title }) => title).values()].sort((a, b) => b.length - a.length);
  const { title = "", icon } = titles[0]?.[0] ?? {};
  return sortBox(key, members, titles.length > 1 ? `${title} etc.` : title, icon);
}

export function withSorts(content: Content, { by, least, rest }: Sorting): Content {
  const { boxes, nodes, edges } = content;
  const inFlows = new Set(edges.flatMap(({ kind, from, to }) => (kind === "reference" ? [] : [from, to])));
  const used = new Set([...boxes, ...nodes].flatMap(({ parent, spans = [] }) => [parent, ...spans]));
  const empty = boxes.filter(({ id, zone }) => zone === undefined && !used.has(id) && !inFlows.has(id));
  const ofBoxes = EMPTY_BOXES.flatMap(({ kind, least: fewest, name }) => {
    // Subnets that are known to be public or private are the point of a network's own picture.
    const some = empty.filter((box) => box.kind === kind && (least < Infinity || box.public === undefined));
    return [...groupBy(some, placeOf).values()]
      .filter(
        (members) =>
          members.length >= fewest &&
          (least < Infinity || kind !== "subnet" || nodes.length > members.length),
      )
      .map((members) => sortBox(`${kind}s`, members, name, members[0]?.icon));
  });
  const ofNodes = [
    ...groupBy(
      nodes.filter(({ top }) => !top),
      placeOf,
    ).values(),
  ].flatMap((all) => {
    const sorts = [...groupBy(all, (node) => node[by] ?? "")];
    const isKept = ([key, members]: [string, ContentNode[]]): boolean =>
      key !== "" && members.length >= least;
    const idle = sorts.flatMap((sort) => {
      const without = sort[1].filter(({ id }) => !inFlows.has(id));
      return isKept(sort) && without.length < sort[1].length ? [] : without;
    });
    const others = new Set(rest && new Set(idle.map((node) => node[by])).size > 1 ? idle : []);
    return [
      ...sorts
        .filter((sort) => isKept(sort) && !sort[1].some((node) => others.has(node)))
        .map(([key, members]) => boxOfSort(key, members)),
      ...(others.size > 0 ? [sortBox("other", [...others], "Other resources", undefined)] : []),
    ];
  });
  return withBoxes(content, [...ofBoxes, ...ofNodes]);
}
