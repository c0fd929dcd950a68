import type { Architecture } from "../../cloud/architecture/model/types";

/** What `groundplan graph --view architecture` prints. Programs read it, so it may only grow. */
export function architectureJson({ boxes, nodes, flows }: Architecture): string {
  const json = {
    nodes: [...boxes, ...nodes].map((element) => {
      const { id, name, parent, instances, parts, kind, title, facts } = element;
      const more =
        "count" in element
          ? { count: element.count ?? null, subnets: element.subnets }
          : element.kind === "subnet" && { zone: element.zone ?? null, public: element.public ?? null };
      return {
        id,
        label: name,
        parent: parent ?? null,
        addresses: [...instances, ...parts],
        kind,
        title,
        facts,
        ...more,
      };
    }),
    edges: flows.map(({ from, to, kind, label, uncertain, causes }) => ({
      from,
      to,
      kind,
      label,
      uncertain,
      causes,
    })),
  };
  return `${JSON.stringify(json, null, 2)}\n`;
}
