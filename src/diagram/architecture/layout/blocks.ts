/** The tree that the layout builds. Every block is made at the origin, and then shifted with all that it holds. */
import type { Point } from "../../../io/document";
import { centreOf, type Rect, rectAt, type Size, shifted } from "../../geometry/geometry";
import type { ContentBox, ContentNode } from "../model/types";
import type { Shape } from "./shapes";

export type BlockContent =
  | { readonly type: "node"; readonly node: ContentNode; readonly shape: Shape & { iconRect: Rect } }
  /** `headerTop` is how far its header is pushed down by a band that reaches in from the row above. */
  | { readonly type: "box"; readonly box: ContentBox; headerTop?: number }
  /** Neither is drawn. A grid holds zones, subnets and bands; an area holds what is placed freely. */
  | { readonly type: "grid" | "area" };

export interface Block {
  readonly content: BlockContent;
  readonly children: Block[];
  rect: Rect;
  /** Where its top left corner was before it grew to hold what the user moved. */
  corner: Point;
}

export interface LayoutStyle {
  /** What the whole should fit in. */
  readonly limit: Size;
  /** The width, over the height, that the inside of a box aims at. */
  readonly aspect: number;
  /** Shorter lines of text, and smaller gaps. */
  readonly tight: boolean;
  /** Boxes are widened so that traffic can come straight down past their names. */
  readonly lanes: boolean;
}

export const PADDING = 16;

export function blockAt(content: BlockContent, rect: Rect, children: Block[] = []): Block {
  return { content, children, rect, corner: { x: rect.x, y: rect.y } };
}

export function blockOf(content: BlockContent, size: Size, children: Block[] = []): Block {
  return blockAt(content, rectAt(0, 0, size), children);
}

export function shift(block: Block, by: Point): Block {
  const { x, y, width, height } = block.rect;
  block.rect = { x: x + by.x, y: y + by.y, width, height };
  block.corner = shifted(block.corner, by);
  for (const child of block.children) shift(child, by);
  return block;
}

export function idOf({ content }: Block): string | undefined {
  return content.type === "node" ? content.node.id : content.type === "box" ? content.box.id : undefined;
}

/** The block and all below it, each before what it holds. */
export function blocksIn(block: Block, all: Block[] = []): Block[] {
  all.push(block);
  for (const child of block.children) blocksIn(child, all);
  return all;
}

/** The point that its lines aim at. */
export function anchorOf({ content, rect }: Block): Point {
  return content.type === "node" ? shifted(centreOf(content.shape.iconRect), rect) : centreOf(rect);
}
