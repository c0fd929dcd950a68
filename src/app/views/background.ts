import { THEME_COLOURS } from "../../codegen/picture/colours";
import { boxStyle, type Theme } from "../../diagram/architecture/model/style";
import type { Picture } from "../../diagram/architecture/model/types";
import type { Point } from "../../io/document";
import { boxesAt } from "./elements";

/** The colour behind a point. A text is backed with it, to hide the lines that run under it. */
export function backgroundAt(picture: Picture, point: Point, theme: Theme): string {
  const fills = boxesAt(picture, point).flatMap((box) => boxStyle(box, theme).fill ?? []);
  return fills[0] ?? THEME_COLOURS[theme].background;
}
