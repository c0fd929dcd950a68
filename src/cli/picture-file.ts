/** A picture in the format that was asked for. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pictureSvg } from "../codegen/picture/architecture/svg";
import type { Theme } from "../diagram/architecture/model/style";
import type { Picture } from "../diagram/architecture/model/types";
import { APP_DIR } from "./app-dir";
import type { GraphOptions } from "./commands";

export async function loadIcon(icon: string): Promise<string> {
  return readFileSync(join(APP_DIR, "icons", `${icon}.svg`), "utf8");
}

export async function svgOrPng(svg: string, format: "svg" | "png"): Promise<string | Uint8Array> {
  return format === "svg" ? svg : (await import("./png")).pngOf(svg);
}

export async function pictureFile(
  picture: Picture,
  format: Exclude<GraphOptions["format"], "json">,
  theme: Theme,
): Promise<string | Uint8Array> {
  switch (format) {
    case "svg":
    case "png":
      return svgOrPng(await pictureSvg(picture, { theme, loadIcon }), format);
    case "drawio":
      return (await import("../codegen/picture/architecture/drawio")).pictureDrawio(picture, {
        theme,
        loadIcon,
      });
    case "mermaid":
      return (await import("../codegen/picture/architecture/mermaid")).pictureMermaid(picture);
    case "dot":
      return (await import("../codegen/picture/architecture/mermaid")).pictureDot(picture);
  }
}
