/** Makes the picture that the page and every exporter draw. docs/pictures.md describes the result. */
import type { Architecture } from "../../cloud/architecture/model/types";
import { EMPTY_ARRANGEMENT } from "../../io/arrangement";
import type { Arrangement, Point } from "../../io/document";
import { noteRect } from "../blocks/notes";
import { boundsOf, difference, shifted } from "../geometry/geometry";
import { segmentsOf } from "../routing/polyline";
import { chipsOf, headingOf, legendOf } from "./annotations";
import { architectureContent } from "./content";
import { labelsOf } from "./edges/labels";
import { routesOf } from "./edges/routes";
import { collapse, withNamedGroups, withoutHidden } from "./grouping";
import { anchorOf, type Block, idOf, shift } from "./layout/blocks";
import { layOut, TOP_GAP } from "./layout/layout";
import { applyPositions, referenceOf } from "./layout/moved";
import { headerShape, type Shape } from "./layout/shapes";
import { zoneId } from "./layout/subnet-grid";
import type {
  Content,
  ContentBox,
  ContentEdge,
  Marks,
  Picture,
  PictureBox,
  PictureNode,
} from "./model/types";
import { overviewOf } from "./overview";

const MAX_LINES_TO_ALIGN = 4;

function placed({ iconRect, texts }: Shape, at: Point): Pick<PictureNode, "iconRect" | "texts"> {
  return {
    iconRect: iconRect && shifted(iconRect, at),
    texts: texts.map((text) => ({ ...text, rect: shifted(text.rect, at) })),
  };
}

function elementsOf(root: Block): { boxes: PictureBox[]; nodes: PictureNode[] } {
  const [boxes, nodes]: [PictureBox[], PictureNode[]] = [[], []];
  const visit = (holder: Block, holderId: string | undefined): void => {
    const isGrid = holder.content.type === "grid";
    for (const block of holder.children) {
      const { content, rect, children } = block;
      const origin = isGrid ? undefined : shifted(holder.corner, difference(rect, referenceOf(block)));
      if (content.type === "node")
        nodes.push({ ...content.node, ...placed(content.shape, rect), parent: holderId, rect, origin });
      if (content.type === "box") {
        const { box, headerTop = 0 } = content;
        const header = placed(headerShape(box, rect.width), { x: rect.x, y: rect.y + headerTop });
        const parent = isGrid && box.zone !== undefined ? zoneId(box.parent, box.zone) : holderId;
        boxes.push({ ...box, ...header, parent, rect, origin, collapsible: !isGrid && children.length > 0 });
      }
      // An area in a grid holds the nodes of the subnet just before it.
      visit(block, content.type === "grid" ? holderId : boxes.at(-1)?.id);
    }
  };
  visit(root, undefined);
  return { boxes, nodes };
}

/** Where a line from the top has to pass a name on its way down, its node is moved over so that the line starts straight. */
function alignTop(layout: Block, edges: readonly ContentEdge[]): void {
  const [top, ...others] = layout.children.filter(
    ({ content }) => content.type === "node" && content.node.top,
  );
  const leaving = edges.filter(({ from }) => top && from === idOf(top));
  if (!top || others.length > 0 || leaving.length > MAX_LINES_TO_ALIGN) return;
  const below = top.rect.y + top.rect.height + TOP_GAP;
  const offsets = routesOf({ ...elementsOf(layout), chips: new Map() }, leaving).flatMap(({ points }) => {
    const descent = segmentsOf(points).findLast(({ y, height }) => y <= below && y + height > below);
    return descent ? [descent.x - anchorOf(top).x] : [];
  });
  shift(top, { x: offsets.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0, y: 0 });
}

export function pictureOf(given: Content, arrangement: Arrangement = EMPTY_ARRANGEMENT): Picture {
  const { hidden, groups, positions, notes, title } = arrangement;
  // What is collapsed at first doesn't depend on the user's choices, so that opening one box closes no other.
  const overview = overviewOf(withNamedGroups(withoutHidden(given, hidden), groups));
  const isCollapsed = ({ id }: ContentBox): boolean =>
    arrangement.collapsed.get(id) ?? overview.collapsed.has(id);
  const content = collapse(overview.content, isCollapsed);
  const isAsAtFirst = overview.content.boxes.every(
    (box) => isCollapsed(box) === overview.collapsed.has(box.id),
  );
  const layout = (isAsAtFirst && overview.layout) || layOut(content, overview.style);
  alignTop(layout, content.edges);
  applyPositions(layout, positions);

  const { boxes, nodes } = elementsOf(layout);
  const chips = new Map([...boxes, ...nodes].map((element) => [element.id, chipsOf(element)]));
  const routes = routesOf({ boxes, nodes, chips }, content.edges).filter(({ points }) => points.length > 1);
  const labels = labelsOf({ boxes, nodes, chips }, routes);
  const edges = routes.map((edge, index) => ({ ...edge, text: labels[index] }));
  const drawn = boundsOf([
    ...[...boxes, ...nodes, ...[...chips.values()].flat()].map(({ rect }) => rect),
    ...edges.flatMap(({ points, text }) => [...segmentsOf(points), ...(text ? [text.rect] : [])]),
  ]);
  const heading = headingOf(title, drawn);
  const legend = legendOf({ boxes, nodes, edges }, drawn);
  const around = [
    ...(heading ? [heading.rect] : []),
    ...legend.flatMap(({ sample, text }) => [sample, text.rect]),
    ...notes.map(noteRect),
  ];
  return { bounds: boundsOf([drawn, ...around]), boxes, nodes, edges, chips, notes, heading, legend };
}

/** `marks` are by the id of a node, box or flow. */
export function architecturePicture(
  architecture: Architecture,
  arrangement: Arrangement = EMPTY_ARRANGEMENT,
  marks?: ReadonlyMap<string, Marks>,
): Picture {
  return pictureOf(architectureContent(architecture, { byModule: arrangement.byModule, marks }), arrangement);
}
