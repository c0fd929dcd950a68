/** The architecture as JSON, Mermaid and DOT. */
import { groupBy } from "../../cloud/architecture/model/group-by";
import type { Architecture, ArchitectureNode, Box, Flow } from "../../cloud/architecture/model/types";
import { quoted } from "./dot";
import { mermaidLabel } from "./mermaid";

/** What `groundplan graph --view architecture` prints. Programs read it, so it may only grow. */
function architectureJson({ boxes, nodes, flows }: Architecture): string {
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

function linesOf(element: ArchitectureNode | Box): string[] {
  const { name, title, facts } = element;
  const count = "count" in element && element.count !== 1 ? ` ×${element.count ?? "?"}` : "";
  return [name + count, title === name ? "" : title, facts].filter((line) => line);
}

function labelOf({ kind, label }: Flow): string {
  return label || (kind === "event" ? kind : "");
}

interface Syntax {
  open(box: Box, id: string): string[];
  readonly close: string;
  node(node: ArchitectureNode, id: string): string;
  flow(flow: Flow, from: string, to: string, endsAtBox: boolean): string;
}

function print({ boxes, nodes, flows }: Architecture, syntax: Syntax): string {
  const ids = new Map([...boxes, ...nodes].map(({ id }, index) => [id, `n${index}`]));
  const idOf = (id: string): string => ids.get(id) ?? "";
  const children = groupBy([...boxes, ...nodes], ({ parent }) => parent);
  const boxIds = new Set(boxes.map(({ id }) => id));
  const inside = (parent: string | undefined): string[] =>
    (children.get(parent) ?? []).flatMap((element) =>
      "count" in element
        ? [syntax.node(element, idOf(element.id))]
        : [
            ...syntax.open(element, idOf(element.id)),
            ...inside(element.id).map((line) => `  ${line}`),
            syntax.close,
          ],
    );
  const edges = flows.map((flow) => syntax.flow(flow, idOf(flow.from), idOf(flow.to), boxIds.has(flow.to)));
  return [...inside(undefined), ...edges].map((line) => `  ${line}\n`).join("");
}

const MERMAID: Syntax = {
  open: (box, id) => [`subgraph ${id}[${mermaidLabel(linesOf(box).join(" · "))}]`],
  close: "end",
  node: (node, id) =>
    `${id}["${linesOf(node)
      .map((line) => mermaidLabel(line).slice(1, -1))
      .join("<br>")}"]`,
  flow(flow, from, to) {
    const arrow = flow.uncertain ? "-.->" : flow.kind === "traffic" ? "==>" : "-->";
    return `${from} ${arrow}${labelOf(flow) && `|${mermaidLabel(labelOf(flow))}|`} ${to}`;
  },
};

const dotLabel = (element: ArchitectureNode | Box): string =>
  `"${linesOf(element)
    .map((line) => quoted(line).slice(1, -1))
    .join("\\n")}"`;

const DOT: Syntax = {
  // Graphviz draws no empty cluster and no edge to one, so each has a point that can't be seen.
  open: (box, id) => [
    `subgraph cluster_${id} {`,
    `  label = ${dotLabel(box)};`,
    `  ${id} [shape = point, style = invis];`,
  ],
  close: "}",
  node: (node, id) => `${id} [label = ${dotLabel(node)}];`,
  flow(flow, from, to, endsAtBox) {
    const attributes = [
      `label = ${quoted(labelOf(flow))}`,
      flow.uncertain && "style = dashed",
      flow.kind === "traffic" && "penwidth = 2",
      flow.kind === "reference" && "color = gray",
      endsAtBox && `lhead = cluster_${to}`,
    ];
    return `${from} -> ${to} [${attributes.filter((each) => each).join(", ")}];`;
  },
};

function architectureMermaid(architecture: Architecture): string {
  return `flowchart LR\n${print(architecture, MERMAID)}`;
}

function architectureDot(architecture: Architecture): string {
  return `digraph {\n  rankdir = LR;\n  compound = true;\n  node [shape = box];\n${print(architecture, DOT)}}\n`;
}

export const ARCHITECTURE_PRINTERS = {
  json: architectureJson,
  mermaid: architectureMermaid,
  dot: architectureDot,
};
