import { drawMermaid } from "../../../codegen/picture/mermaid";
import { THEME_COLOURS } from "../../../codegen/picture/colours";
import { drawSvg } from "../../../codegen/picture/svg";
import type { Size } from "../../../diagram/geometry/geometry";
import { messageOf } from "../../../io/input-error";
import { baseName } from "../../../terraform/paths";
import { missingSchemasUnder } from "../../../terraform/providers/lookup";
import { iconUrl } from "../../icons/icon-files";
import { flushAndWarn } from "../../state/drafts";
import { notify } from "../../ui/notices";
import { currentPreview } from "../../state/preview";
import { ensureSchemas } from "../../state/schemas";
import { useStore } from "../../state/store";
import { downloadBlob } from "../../ui/download-blob";
import { useThemeStore } from "../../ui/theme";
import type { Drawing } from "../../../diagram/view/drawing";
import { useCanvasStore } from "../../state/canvas-store";
import { canvasController } from "../state/controller";

export type PictureFormat = "png" | "svg" | "mmd";

/** Twice the size is sharp on any screen. Browsers refuse a bitmap much past these limits. */
const PNG = { scale: 2, maxSide: 16_000, maxPixels: 120e6 };

async function loadIcon(icon: string): Promise<string> {
  const response = await fetch(iconUrl(icon));
  if (!response.ok) throw new Error(`The icon ${icon} didn't load (${response.status}).`);
  return response.text();
}

async function toPng({ svg, width, height }: Size & { readonly svg: string }): Promise<Blob> {
  const scale = Math.min(
    PNG.scale,
    PNG.maxSide / Math.max(width, height),
    Math.sqrt(PNG.maxPixels / (width * height)),
  );
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  // Not `decode()`, which in Firefox doesn't wait for the icons inside the picture.
  await new Promise((resolve, reject) => {
    image.addEventListener("load", resolve);
    image.addEventListener("error", () => reject(new Error("The browser could not draw the picture.")));
  });
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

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
  const picture = await drawSvg({
    ...drawn,
    scene,
    router,
    notes: canvasController.layoutInView.notes,
    colours: THEME_COLOURS[useThemeStore.getState().theme],
    loadIcon,
  });
  return format === "svg" ? new Blob([picture.svg], { type: "image/svg+xml" }) : toPng(picture);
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
