import { defaultView } from "../../../src/diagram/blocks/layers";
import type { Size } from "../../../src/diagram/geometry/geometry";
import { automaticScene } from "../../../src/diagram/view/automatic-scene";
import { openProject } from "../../../src/terraform/project";
import type { Meter } from "./meter";
import type { PlainDiagram } from "./plain/main";
import { generatedProject } from "./project";

/** Shows as many cards and edges as Groundplan does, in the same places, on a plain canvas of the same size. */
export async function showPlain(
  { page }: Meter,
  resources: number,
  { width, height }: Size,
): Promise<PlainDiagram> {
  const project = openProject(new Map(Object.entries(generatedProject(resources))));
  const module = project.module("");
  const { rects, diagram } = automaticScene({ project, module }, defaultView(module));
  const nodes = [...rects].map(([id, { x, y }]) => ({
    id,
    position: { x, y },
    data: { label: diagram.nodes.get(id)?.key },
  }));
  const edges = diagram.edges.map(({ id, from, to }) => ({ id, source: from, target: to }));
  const detail = { nodes, edges, width, height };
  await page.evaluate((sent) => dispatchEvent(new CustomEvent("diagram", { detail: sent })), detail);
  await page
    .locator(".react-flow__edge")
    .nth(edges.length - 1)
    .waitFor({ state: "attached", timeout: 180_000 });
  return detail;
}
