import { pushTo } from "../../../terraform/cache";

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, Element>(
  elements: readonly Element[],
  keyOf: (element: Element) => Key,
): Map<Key, Element[]> {
  const groups = new Map<Key, Element[]>();
  for (const element of elements) pushTo(groups, keyOf(element), element);
  return groups;
}
