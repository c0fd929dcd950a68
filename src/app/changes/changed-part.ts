import type { Architecture } from "../../cloud/architecture/model/types";

/** What changes, the ends of the flows that do, and the boxes around those. */
export function changedPart(
  { boxes, nodes, flows }: Architecture,
  changed: ReadonlyMap<string, unknown>,
): Architecture {
  const elements = new Map([...boxes, ...nodes].map((element) => [element.id, element]));
  const ends = flows.flatMap(({ id, from, to }) => (changed.has(id) ? [from, to] : []));
  const kept = new Set([...changed.keys(), ...ends]);
  for (const id of kept) {
    const element = elements.get(id);
    if (element?.parent !== undefined) kept.add(element.parent);
    for (const subnet of element && "subnets" in element ? element.subnets : []) kept.add(subnet);
  }
  return {
    boxes: boxes.filter(({ id }) => kept.has(id)),
    nodes: nodes.filter(({ id }) => kept.has(id)),
    flows: flows.filter(({ from, to }) => kept.has(from) && kept.has(to)),
  };
}
