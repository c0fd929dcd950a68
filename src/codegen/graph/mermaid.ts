import type { Graph } from "./graph";

/** A label in quotes, in which nothing can be taken for Mermaid, Markdown or HTML. */
export function mermaidLabel(text: string): string {
  const escaped = text.replace(
    /[^\p{L}\p{N} .,/_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,
    (character) => `#${/\p{Cc}/u.test(character) ? 32 : character.codePointAt(0)};`,
  );
  return `"${escaped || " "}"`;
}

export function toMermaid({ nodes, edges }: Graph): string {
  const ids = new Map(nodes.map(({ address }, index) => [address, `n${index}`]));
  const lines = [
    ...nodes.map(({ address }) => `${ids.get(address)}[${mermaidLabel(address)}]`),
    ...edges.map(({ from, to, path }) => `${ids.get(from)} -->|${mermaidLabel(path)}| ${ids.get(to)}`),
  ];
  return `flowchart RL\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
