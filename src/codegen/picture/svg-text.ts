import { element, type Markup, text } from "./markup";

export interface TextStyle {
  readonly x: number;
  readonly y: number;
  readonly size: number;
  readonly fill: string;
  /** The text is cut short to fit this. */
  readonly maxWidth: number;
  readonly weight?: number;
  readonly anchor?: "middle" | "end";
}

/** An estimate for a sans-serif font, since a picture can't know which font will draw it. */
export function textWidth(content: string, size: number): number {
  let ems = 0;
  for (const character of content) {
    if (/[iljtfr.,:;'|!()\-/ ]/.test(character)) ems += 0.33;
    else if (character > "\u2E7F") ems += 1;
    else ems += /[mwA-Z@%…]/.test(character) ? 0.78 : 0.6;
  }
  return ems * size;
}

function shortened(content: string, size: number, maxWidth: number): string {
  if (textWidth(content, size) <= maxWidth) return content;
  let kept = "";
  for (const character of content) {
    if (textWidth(`${kept}${character}…`, size) > maxWidth) break;
    kept += character;
  }
  return `${kept}…`;
}

export function svgText(content: string, { x, y, size, fill, maxWidth, weight, anchor }: TextStyle): Markup {
  const attributes = { x, y, "font-size": size, fill, "font-weight": weight, "text-anchor": anchor };
  return element("text", attributes, text(shortened(content, weight ? size * 1.06 : size, maxWidth)));
}
