import { EMPTY_ARRANGEMENT } from "../../io/arrangement";
import type { Content, Picture } from "../architecture/model/types";
import { pictureOf } from "../architecture/picture";

/** With more nodes than this in a folder, a line for each could not be followed. */
const MAX_WITH_OWN_EDGES = 12;

/** An edge that leaves a crowded folder, or enters one, ends at its box. Edges with the same ends are then drawn as one. */
function withEdgesAtCrowdedBoxes(content: Content): Content {
  const parents = new Map([...content.boxes, ...content.nodes].map(({ id, parent }) => [id, parent]));
  const boxesAround = (id: string): string[] => {
    const parent = parents.get(id);
    return parent === undefined ? [] : [...boxesAround(parent), parent];
  };
  const sizes = new Map<string | undefined, number>();
  for (const parent of parents.values()) sizes.set(parent, (sizes.get(parent) ?? 0) + 1);
  const endOf = (id: string, other: string): string => {
    const shared = boxesAround(other);
    return (
      boxesAround(id).find((box) => !shared.includes(box) && (sizes.get(box) ?? 0) > MAX_WITH_OWN_EDGES) ?? id
    );
  };
  const edges = content.edges.map((edge) => ({
    ...edge,
    from: endOf(edge.from, edge.to),
    to: endOf(edge.to, edge.from),
  }));
  return { ...content, edges };
}

/** `collapsed` holds the boxes that the user has opened or closed. */
export function repositoryPicture(content: Content, collapsed = EMPTY_ARRANGEMENT.collapsed): Picture {
  return pictureOf(withEdgesAtCrowdedBoxes(content), { ...EMPTY_ARRANGEMENT, collapsed });
}
