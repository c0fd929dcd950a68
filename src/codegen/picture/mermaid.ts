import { type DrawnModule, nodeContentOf } from "../../diagram/blocks/node-content";
import type { Diagram, NodeId } from "../../diagram/blocks/types";
import { mermaidLabel } from "../graph/mermaid";

/** The diagram as a Mermaid flowchart, with a subgraph for each box. It holds no values but address ranges. */
export function drawMermaid(scope: DrawnModule, { nodes, roots, edges }: Diagram): string {
  const names = new Map([...nodes.keys()].map((id, index) => [id, `n${index}`]));
  const linesOf = (id: NodeId): string[] => {
    const node = nodes.get(id);
    if (!node) return [];
    const { range, repetition } = nodeContentOf(scope, node);
    const shape = `${names.get(id)}[${mermaidLabel([node.file ?? node.key, range, repetition?.label].filter(Boolean).join(" "))}]`;
    if (node.children.length === 0) return [shape];
    return [`subgraph ${shape}`, ...node.children.flatMap(linesOf).map((line) => `  ${line}`), "end"];
  };
  const arrows = edges.map(
    ({ from, to, label, indirect }) =>
      `${names.get(from)} ${indirect ? "-.->" : "-->"}|${mermaidLabel(label)}| ${names.get(to)}`,
  );
  return `flowchart LR\n${[...roots.flatMap(linesOf), ...arrows].map((line) => `  ${line}\n`).join("")}`;
}
