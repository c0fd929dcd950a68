import type { Graph } from "./graph";

/** Graphviz reads `\n` and `\N` as commands and `&amp;` as an entity, so their first characters are escaped too. */
export function quoted(text: string): string {
  return `"${text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/\p{Cc}/gu, " ")}"`;
}

export function toDot({ nodes, edges }: Graph): string {
  const lines = [
    "rankdir = RL;",
    "node [shape = box];",
    ...nodes.map(({ address }) => `${quoted(address)};`),
    ...edges.map(({ from, to, path }) => `${quoted(from)} -> ${quoted(to)} [label = ${quoted(path)}];`),
  ];
  return `digraph {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}
