import { encodeSource } from "../model/input/encoding";
import type { Asset } from "../model/input/mentions";

/** The files of an export, by path. No path leaves the export's folder. */
export type Bundle = ReadonlyMap<string, Asset>;

export function textAsset(text: string): Asset {
  return { bytes: encodeSource(text), executable: false };
}
