import { drawMermaid } from "../../../codegen/picture/mermaid";
import { THEME_COLOURS } from "../../../codegen/picture/colours";
import { drawSvg } from "../../../codegen/picture/svg";
import { messageOf } from "../../../io/input-error";
import { baseName } from "../../../terraform/paths";
import { missingSchemasUnder } from "../../../terraform/providers/lookup";
import { loadIcon } from "../../icons/icon-files";
import { flushAndWarn } from "../../state/drafts";
import { notify } from "../../ui/notices";
import { currentPreview } from "../../state/preview";
import { ensureSchemas } from "../../state/schemas";
import { useStore } from "../../state/store";
import { downloadBlob } from "../../ui/download-blob";
import { pngOf } from "../../ui/png-of";
import { useThemeStore } from "../../ui/theme";
import type { Drawing } from "../../../diagram/view/drawing";
import { useCanvasStore } from "../../state/canvas-store";
import { canvasController } from "../state/controller";

export type PictureFormat = "png" | "svg" | "drawio" | "mmd";

function finishedDrawing(): Promise<Drawing> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { drawing, progress } = useCanvasStore.getState();
      if (!drawing || progress) return;
      unsubscribe();
      resolve(drawing);
    };
    const unsubscribe = useCanvasStore.subscribe(check);
    check();
  });
}

async function pictureOf(format: PictureFormat): Promise<Blob> {
  // The schemas say which values are sensitive.
  await ensureSchemas((schemas) => {
    const { project, module } = useStore.getState();
    return missingSchemasUnder(project, module, schemas);
  });
  const { scene, router } = await finishedDrawing();
  const drawn = { module: useStore.getState().module, instance: currentPreview().instance };
  if (format === "mmd") return new Blob([drawMermaid(drawn, scene.diagram)], { type: "text/plain" });
  const input = {
    ...drawn,
    scene,
    router,
    notes: canvasController.layoutInView.notes,
    colours: THEME_COLOURS[useThemeStore.getState().theme],
    loadIcon,
  };
  if (format === "drawio") {
    const { drawDrawio } = await import("../../../codegen/picture/drawio");
    return new Blob([await drawDrawio(input)], { type: "application/xml" });
  }
  const { svg } = await drawSvg(input);
  return format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : pngOf(svg);
}

export async function downloadPicture(format: PictureFormat): Promise<void> {
  flushAndWarn();
  try {
    downloadBlob(
      `${baseName(useStore.getState().module.dir) || "diagram"}.${format}`,
      await pictureOf(format),
    );
  } catch (error) {
    notify(`No picture was made. ${messageOf(error)}`, { tone: "error" });
  }
}
