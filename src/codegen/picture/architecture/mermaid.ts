/** What a picture shows, as Mermaid and as DOT. Those lay it out again in their own way. */
import { groupBy } from "../../../cloud/architecture/model/group-by";
import { changeChip } from "../../../diagram/architecture/model/style";
import type {
  Picture,
  PictureBox,
  PictureEdge,
  PictureNode,
} from "../../../diagram/architecture/model/types";
import { quoted } from "../../graph/dot";
import { mermaidLabel } from "../../graph/mermaid";

function linesOf(element: PictureNode | PictureBox): string[] {
  const { name, title = "", facts = "", status, uncertain } = element;
  const count = "kind" in element ? undefined : element.count;
  const before = status ? `${changeChip(status, uncertain).text} ` : "";
  const after = count === undefined ? "" : ` ×${count === "unknown" ? "?" : count}`;
  return [before + name + after, title === name ? "" : title, facts].filter((line) => line);
}

function labelOf({ kind, label }: PictureEdge): string {
  return label || (kind === "event" || kind === "state" ? kind : "");
}

interface Syntax {
  open(box: PictureBox, id: string): string[];
  readonly close: string;
  node(node: PictureNode, id: string): string;
  flow(flow: PictureEdge, from: string, to: string, endsAtBox: boolean): string;
}

/** Zones and bands are left out, since these formats can't draw one box across another. */
function print(picture: Picture, syntax: Syntax): string {
  const { boxes, nodes, edges } = picture;
  const ids = new Map([...boxes, ...nodes].map(({ id }, index) => [id, `n${index}`]));
  const idOf = (id: string): string => ids.get(id) ?? "";
  const children = groupBy([...boxes, ...nodes], ({ parent }) => parent);
  const boxIds = new Set(boxes.map(({ id }) => id));
  const inside = (parent: string | undefined): string[] =>
    (children.get(parent) ?? []).flatMap((element) => {
      if (!("kind" in element)) return [syntax.node(element, idOf(element.id))];
      if (element.kind === "zone" || element.kind === "span") return inside(element.id);
      const lines = inside(element.id).map((line) => `  ${line}`);
      return [...syntax.open(element, idOf(element.id)), ...lines, syntax.close];
    });
  const arrows = edges.map((edge) => syntax.flow(edge, idOf(edge.from), idOf(edge.to), boxIds.has(edge.to)));
  return [...inside(undefined), ...arrows].map((line) => `  ${line}\n`).join("");
}

const MERMAID: Syntax = {
  open: (box, id) => [`subgraph ${id}[${mermaidLabel(linesOf(box).join(" · "))}]`],
  close: "end",
  node: (node, id) =>
    `${id}["${linesOf(node)
      .map((line) => mermaidLabel(line).slice(1, -1))
      .join("<br>")}"]`,
  flow(flow, from, to) {
    const arrow = flow.dashed ? "-.->" : flow.kind === "traffic" ? "==>" : "-->";
    return `${from} ${arrow}${labelOf(flow) && `|${mermaidLabel(labelOf(flow))}|`} ${to}`;
  },
};

const dotLabel = (element: PictureNode | PictureBox): string =>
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
      flow.dashed && "style = dashed",
      flow.kind === "traffic" && "penwidth = 2",
      flow.kind === "reference" && "color = gray",
      endsAtBox && `lhead = cluster_${to}`,
    ];
    return `${from} -> ${to} [${attributes.filter((each) => each).join(", ")}];`;
  },
};

export function pictureMermaid(picture: Picture): string {
  // JSON's escapes mean the same in the YAML of Mermaid's front matter, which is otherwise searched for markup and directives.
  const escaped = JSON.stringify(picture.heading?.text ?? "").replace(
    /[<>&%#]/g,
    (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`,
  );
  const title = picture.heading ? `---\ntitle: ${escaped}\n---\n` : "";
  return `${title}flowchart LR\n${print(picture, MERMAID)}`;
}

export function pictureDot(picture: Picture): string {
  const title = picture.heading ? `  label = ${quoted(picture.heading.text)};\n  labelloc = t;\n` : "";
  return `digraph {\n${title}  rankdir = LR;\n  compound = true;\n  node [shape = box];\n${print(picture, DOT)}}\n`;
}
