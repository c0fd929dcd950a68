import type { Document } from "../io/document";
import type { Asset } from "../io/assets";
import { changesBetween } from "../io/stored-files";
import { isFetched, joinPath } from "../terraform/paths";
import { type Bundle, textAsset } from "./bundle";

function levelsAbove(path: string): number {
  return path.split("/").filter((step) => step === "..").length;
}

/** The project's folder in the bundle. Where some files lie above it, it goes deep enough to leave them room. */
export function bundleRoot(design: Document, assets: ReadonlyMap<string, Asset>, name: string): string {
  const paths = [...assets.keys(), ...design.files.keys()].filter((path) => !isFetched(path));
  const depth = paths.reduce((deepest, path) => Math.max(deepest, levelsAbove(path)), 0);
  const folder = name.replace(/[^\w-]+/g, "-") || "project";
  return depth === 0 ? "" : `${"_parent/".repeat(depth - 1)}${folder}`;
}

/** The project's files exactly as they are, with its layout and the files that it reads. */
export function hclBundle(design: Document, assets: ReadonlyMap<string, Asset>, name: string): Bundle {
  const texts = [...changesBetween(new Map(), design)].flatMap(([path, text]) =>
    text === null || isFetched(path) ? [] : [[path, textAsset(text)] as const],
  );
  const root = bundleRoot(design, assets, name);
  const files = [...assets, ...texts].filter(([, { withheld }]) => !withheld);
  return new Map(files.map(([path, asset]) => [joinPath(root, path), asset]));
}
