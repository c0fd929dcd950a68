import { create } from "zustand";
import { iconUrl } from "../../icons/icon-files";

const SIDE = 32;

const requested = new Set<string>();
let arrived: [string, HTMLCanvasElement][] = [];
let pending = 0;

/** Icons as small bitmaps. Drawing an SVG a thousand times would render it a thousand times. */
export const useIconImages = create<ReadonlyMap<string, HTMLCanvasElement>>(() => new Map());

async function bitmapOf(icon: string): Promise<HTMLCanvasElement> {
  const image = new Image(SIDE, SIDE);
  image.src = iconUrl(icon);
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  canvas.getContext("2d")?.drawImage(image, 0, 0, SIDE, SIDE);
  return canvas;
}

/** Icons that are asked for together arrive together, so that the overview is painted again only once. */
export async function requestIcon(icon: string): Promise<void> {
  if (requested.has(icon)) return;
  requested.add(icon);
  pending++;
  // A card without its icon is still a card.
  const bitmap = await bitmapOf(icon).catch(() => undefined);
  if (bitmap) arrived.push([icon, bitmap]);
  if (--pending > 0) return;
  useIconImages.setState((known) => new Map([...known, ...arrived]), true);
  arrived = [];
}
