import { automaticScene } from "../../model/diagram/automatic-scene";
import { defaultView } from "../../model/diagram/layers";
import type { Scope } from "../../model/diagram/types";
import { PALETTES } from "./palette";
import { drawSvg, type Subject } from "./svg";

/** A picture of a module's infrastructure in its automatic layout, drawn without a canvas or any schema. */
export async function previewSvg(
  scope: Scope,
  theme: "light" | "dark",
  loadIcon: Subject["loadIcon"],
): Promise<string> {
  const scene = automaticScene(scope, { ...defaultView(scope.module), values: false, settings: false });
  const { svg } = await drawSvg({
    ...scope,
    scene,
    notes: [],
    palette: PALETTES[theme],
    loadIcon,
    isSensitive: () => false,
  });
  return svg;
}
