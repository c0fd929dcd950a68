import type { Size } from "../geometry/geometry";

const MAX_CHARACTERS = 32;
const CHARACTER_WIDTH = 5.7;

/** Of a long path only the argument's own name is shown. */
export function shortLabel(label: string): string {
  const short = label.length > MAX_CHARACTERS ? label.slice(label.lastIndexOf(".") + 1) : label;
  return short.length > MAX_CHARACTERS ? `${short.slice(0, MAX_CHARACTERS - 1)}…` : short;
}

export function labelSize(label: string): Size {
  // A path may hold a map's key in any script, and those beyond Latin may be twice as wide.
  const columns = shortLabel(label).replace(/[\u0250-\uFFFF]/g, "xx").length;
  return { width: Math.ceil(columns * CHARACTER_WIDTH) + 8, height: 16 };
}
