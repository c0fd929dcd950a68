/** Downloads a picture, through the code that `groundplan graph` uses. */
import type { Picture } from "../../diagram/architecture/model/types";
import { messageOf } from "../../io/input-error";
import { PICTURE_FORMATS } from "../canvas/actions";
import { loadIcon } from "../icons/icon-files";
import { flushAndWarn } from "../state/drafts";
import type { PictureAction } from "../state/views";
import { downloadBlob } from "../ui/download-blob";
import { notify } from "../ui/notices";
import { pngOf } from "../ui/png-of";
import { useThemeStore } from "../ui/theme";

type Format = (typeof PICTURE_FORMATS)[number][0];

async function fileOf(picture: Picture, format: Format): Promise<Blob> {
  const options = { theme: useThemeStore.getState().theme, loadIcon };
  if (format === "mmd") {
    const { pictureMermaid } = await import("../../codegen/picture/architecture/mermaid");
    return new Blob([pictureMermaid(picture)], { type: "text/plain" });
  }
  if (format === "drawio") {
    const { pictureDrawio } = await import("../../codegen/picture/architecture/drawio");
    return new Blob([await pictureDrawio(picture, options)], { type: "application/xml" });
  }
  const { pictureSvg } = await import("../../codegen/picture/architecture/svg");
  const svg = await pictureSvg(picture, options);
  return format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : pngOf(svg);
}

/** `fileName` has no extension. */
type PictureSource = () => Promise<{ readonly picture: Picture; readonly fileName: string }>;

async function download(format: Format, source: PictureSource): Promise<void> {
  flushAndWarn();
  try {
    const { picture, fileName } = await source();
    downloadBlob(`${fileName}.${format}`, await fileOf(picture, format));
  } catch (error) {
    notify(`No picture was made. ${messageOf(error)}`, { tone: "error" });
  }
}

/** The Export menu's items for a view, to pass to `useViewActions`. */
export function pictureExports(source: PictureSource): PictureAction[] {
  return PICTURE_FORMATS.map(([format, name, icon]) => ({
    id: `picture.export-${format}`,
    name,
    title: `Export: ${name}`,
    group: "Export",
    icon,
    run: () => void download(format, source),
  }));
}
