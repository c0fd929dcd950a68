/** The Blocks view as a draw.io file. A card has its icon and names there, and none of its values. */
import { nodeContentOf } from "../../diagram/blocks/node-content";
import { Router } from "../../diagram/routing/router";
import { rectOf } from "../../diagram/scene/scene";
import { boxTint } from "./colours";
import { detailHtml, drawioFile, imageStyle, noteShape, type Shape } from "./drawio-file";
import { element, text } from "./markup";
import type { PictureInput } from "./svg";

export async function drawDrawio(input: PictureInput): Promise<string> {
  const { scene, notes, colours, loadIcon, router = new Router(scene) } = input;
  const shapes = [...scene.diagram.nodes.values()].map(async (node): Promise<Shape> => {
    const { icon, title, subtitle, range, repetition, boxKind } = nodeContentOf(input, node);
    const isBox = node.shape === "box";
    const detail = [subtitle, range, repetition?.label].filter(Boolean).join(" · ");
    return {
      id: String(node.id),
      parent: node.parent === undefined ? undefined : String(node.parent),
      rect: rectOf(scene, node.id),
      style: {
        shape: "label",
        image: imageStyle(await loadIcon(icon)),
        imageWidth: 28,
        imageHeight: 28,
        imageVerticalAlign: isBox ? "top" : "middle",
        verticalAlign: isBox ? "top" : "middle",
        align: "left",
        spacingLeft: 42,
        whiteSpace: "wrap",
        rounded: 1,
        absoluteArcSize: 1,
        arcSize: 16,
        container: isBox ? 1 : undefined,
        collapsible: 0,
        fillColor: isBox ? "none" : colours.card,
        strokeColor: isBox ? boxTint(boxKind) : colours.border,
      },
      label: [
        element("b", {}, text(title)),
        element("br", {}),
        ...(detail ? [detailHtml(detail, colours)] : []),
      ],
    };
  });
  const connectors = scene.diagram.edges.map((edge) => {
    const { points, label: labelRect } = router.route(edge);
    const style = { strokeColor: colours.line, dashed: edge.indirect ? 1 : undefined };
    return { from: String(edge.from), to: String(edge.to), points, style, label: edge.label, labelRect };
  });
  const all = [...(await Promise.all(shapes)), ...notes.map((note) => noteShape(note, colours))];
  return drawioFile("Blocks", all, connectors, colours);
}
