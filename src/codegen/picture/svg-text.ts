import { textWidth } from "../../diagram/blocks/text-width";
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
