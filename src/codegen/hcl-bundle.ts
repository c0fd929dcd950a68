import type { Document } from "../io/document";
import type { Asset } from "../io/assets";
import { changesBetween } from "../io/stored-files";
import { isFetched, joinPath } from "../terraform/paths";
import { type Bundle, textAsset } from "./bundle";

function levelsAbove(path: string): number {
  return path.split("/").filter((step) => step === "..").length;
}

/**
 * The project's files exactly as they are, with its layout and the files that it reads.
 * Where some lie above the project's folder, that goes deep enough in the bundle to leave them room.
 */
export function hclBundle(design: Document, assets: ReadonlyMap<string, Asset>, name: string): Bundle {
  const texts = [...changesBetween(new Map(), design)].flatMap(([path, text]) =>
    text === null || isFetched(path) ? [] : [[path, textAsset(text)] as const],
  );
  const files = [...assets, ...texts];
  const depth = files.reduce((deepest, [path]) => Math.max(deepest, levelsAbove(path)), 0);
  const folder = name.replace(/[^\w-]+/g, "-") || "project";
  const root = depth === 0 ? "" : `${"_parent/".repeat(depth - 1)}${folder}`;
  return new Map(files.map(([path, asset]) => [joinPath(root, path), asset]));
}
