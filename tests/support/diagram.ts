import { diagramOf } from "../../src/diagram/blocks/diagram";
import { defaultView } from "../../src/diagram/blocks/layers";
import { nodeContentOf } from "../../src/diagram/blocks/node-content";
import { structureOf } from "../../src/diagram/blocks/structure";
import type { Diagram, ViewOptions } from "../../src/diagram/blocks/types";
import { autoLayout } from "../../src/diagram/layout/auto-layout";
import { layoutRequest } from "../../src/diagram/layout/request";
import { AutomaticPositions } from "../../src/diagram/scene/positions";
import { sceneOf } from "../../src/diagram/scene/scene";
import { automaticScene } from "../../src/diagram/view/automatic-scene";
import type { EditContext } from "../../src/edit/operations/types";
import { layoutOf } from "../../src/io/document";
import { Preview } from "../../src/terraform/preview/preview";
import type { PreviewInputs } from "../../src/terraform/preview/types";
import { inputsOf } from "./preview";

/** Resources from one line each: `"aws_subnet.a": "vpc_id = aws_vpc.main.id; cidr_block = …"`. */
export function resources(blocks: Record<string, string>): string {
  return Object.entries(blocks)
    .map(([address, body]) => {
      const lines = body === "" ? "" : `\n${body.replaceAll("; ", "\n")}\n`;
      return `resource "${address.replace(".", '" "')}" {${lines}}\n`;
    })
    .join("\n");
}

export function idOf({ module }: EditContext, address: string): string {
  return module.byAddress.get(address)!.id;
}

export function diagramFor(
  context: EditContext,
  view: Partial<ViewOptions> = {},
  collapsed: string[] = [],
): Diagram {
  const whole = {
    values: true,
    settings: true,
    byFile: false,
    revealed: new Set<string>(),
    focus: undefined,
    ...view,
  };
  return diagramOf(structureOf(context), whole, new Set(collapsed));
}

/** The stored positions over the automatic layout, as on the canvas. */
export function sceneFor(context: EditContext, view: Partial<ViewOptions> = {}) {
  const { positions, collapsed } = layoutOf(context.document, context.module.dir);
  const diagram = diagramFor(context, view, [...collapsed]);
  const automatic = new AutomaticPositions();
  automatic.remember(diagram, autoLayout(layoutRequest(diagram, [...diagram.nodes.values()])));
  return sceneOf(diagram, automatic.placements(diagram, positions));
}

/** Each node as the path to it: "aws_vpc.a > aws_subnet.b". */
export function nesting({ nodes }: Diagram): string[] {
  const path = (id: string): string => {
    const { parent, key } = nodes.get(id)!;
    return parent === undefined ? key : `${path(parent)} > ${key}`;
  };
  return [...nodes.keys()].map(path);
}

export function arrows({ nodes, edges }: Diagram): string[] {
  return edges.map(
    ({ from, to, label, indirect }) =>
      `${nodes.get(from)!.key} ${indirect ? "~" : "-"}${label}-> ${nodes.get(to)!.key}`,
  );
}

export function drawn(context: EditContext, more: Partial<PreviewInputs> = {}) {
  return { ...context, instance: new Preview(inputsOf(context, more)).root };
}

export function contentFor(context: EditContext, address: string, more: Partial<PreviewInputs> = {}) {
  return nodeContentOf(drawn(context, more), diagramFor(context).nodes.get(idOf(context, address))!);
}

/** The scene that the canvas would show, with the preview read and the stored layout applied. */
export function canvasSceneFor(context: EditContext, view: Partial<ViewOptions> = {}) {
  const options = { ...defaultView(context.module), values: false, settings: false, ...view };
  return automaticScene(drawn(context), options, layoutOf(context.document, context.module.dir));
}
