import { encodeSource } from "../io/encoding";
import type { Asset } from "../io/assets";

/** The files of an export, by path. No path leaves the export's folder. */
export type Bundle = ReadonlyMap<string, Asset>;

export function textAsset(text: string): Asset {
  return { bytes: encodeSource(text), executable: false };
}
