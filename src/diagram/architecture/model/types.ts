/** Nested boxes, nodes and edges: first as plain content, and then as a picture in which everything has its place. */
import type { Note, Point } from "../../../io/document";
import type { Rect } from "../../geometry/geometry";

/** What a comparison says will happen to something. */
export type ChangeStatus = "create" | "update" | "replace" | "delete" | "move";

export interface Badge {
  /** `neutral` counts the required fields that are yet to be filled in. */
  readonly tone: "error" | "warning" | "neutral";
  readonly count: number;
}

export interface Marks {
  readonly status?: ChangeStatus | undefined;
  /** The status is only the worst that may happen. */
  readonly uncertain?: boolean | undefined;
  readonly badges?: readonly Badge[] | undefined;
}

interface Element extends Marks {
  readonly id: string;
  /** The id of its box. */
  readonly parent?: string | undefined;
  readonly name: string;
  /** What sort of thing it is: `Load balancer`. Nodes of one sort may be collapsed together. */
  readonly title?: string | undefined;
  readonly facts?: string | undefined;
  /** As `set/name`. */
  readonly icon?: string | undefined;
}

type BoxKind =
  | "account"
  | "region"
  | "network"
  | "subnet"
  | "module"
  | "folder"
  /** One that the user named. */
  | "group"
  /** Nodes of one sort in a large picture. */
  | "sort"
  /** The layout makes these two: a column of subnets, and a band across the subnets that its nodes are in. */
  | "zone"
  | "span";

export interface ContentBox extends Element {
  readonly kind: BoxKind;
  /** It is collapsed until the user opens it, even where there is room. */
  readonly closedAtFirst?: boolean | undefined;
  /** Its header shows this in place of the name. */
  readonly shortName?: string | undefined;
  /** For subnets: the column, and whether the row goes above the private ones. */
  readonly zone?: string | undefined;
  readonly public?: boolean | undefined;
  /** As for a node. */
  readonly spans?: readonly string[] | undefined;
}

export interface ContentNode extends Element {
  /** How many it stands for, if not one. */
  readonly count?: number | "unknown" | undefined;
  /** It stands above everything else, as the internet does. It must have no box. */
  readonly top?: boolean | undefined;
  /** The ids of the subnets, in its box, that it is drawn across. */
  readonly spans?: readonly string[] | undefined;
}

export type EdgeKind = "traffic" | "access" | "event" | "reference" | "call" | "state";

export interface ContentEdge {
  readonly id: string;
  /** The ids of nodes or boxes. The layout puts `from` above `to` where it can. */
  readonly from: string;
  readonly to: string;
  readonly kind: EdgeKind;
  readonly label: string;
  /** It rests on an unknown or assumed value. */
  readonly dashed?: boolean | undefined;
  readonly status?: ChangeStatus | undefined;
}

export interface Content {
  /** Each comes after its parent. */
  readonly boxes: readonly ContentBox[];
  readonly nodes: readonly ContentNode[];
  readonly edges: readonly ContentEdge[];
  /** The page shows a banner above it, which leaves it less room. */
  readonly hasBanner?: boolean | undefined;
}

/** One line, already cut to fit. Its size, weight and colour are those of its role in `TEXT`. */
export interface PictureText {
  readonly role: "heading" | "name" | "detail" | "boxName" | "boxDetail" | "label";
  readonly text: string;
  readonly rect: Rect;
  readonly align: "start" | "middle";
}

/** All rectangles and points are in the picture's own coordinates, not their box's. */
interface Placed {
  readonly rect: Rect;
  readonly iconRect: Rect | undefined;
  readonly texts: readonly PictureText[];
  /** The point that its stored position counts from. What has none can't be moved. */
  readonly origin: Point | undefined;
}

export interface PictureBox extends ContentBox, Placed {
  readonly collapsible: boolean;
}

/** A count, a badge or a change's symbol, on the corner of an icon or of a box. */
export interface Chip {
  readonly text: string;
  readonly tone: Badge["tone"] | ChangeStatus;
  /** It is the symbol of a change that only may happen. */
  readonly uncertain?: boolean | undefined;
  readonly rect: Rect;
}

export interface PictureNode extends ContentNode, Placed {
  /** For a collapsed box, which keeps its id: the ids of all the boxes and nodes in it. */
  readonly members?: readonly string[] | undefined;
}

export interface PictureEdge extends ContentEdge {
  /** The ids of the content's edges that it draws: several where an end is collapsed. */
  readonly members: readonly string[];
  /** Horizontal and vertical steps, ending at the arrow's tip. */
  readonly points: readonly Point[];
  /** Undefined if it has no label, or there is no room for it. */
  readonly text: PictureText | undefined;
}

export interface LegendEntry {
  /** A sample line runs across `sample`, or a change's symbol stands in it. */
  readonly shows: EdgeKind | "dashed" | ChangeStatus;
  readonly uncertain?: boolean | undefined;
  readonly sample: Rect;
  readonly text: PictureText;
}

/** Drawn in this order: boxes, edges, the boxes' texts, nodes, edges' labels, chips, notes. */
export interface Picture {
  /** Holds everything, with no margin. */
  readonly bounds: Rect;
  readonly boxes: readonly PictureBox[];
  readonly nodes: readonly PictureNode[];
  readonly edges: readonly PictureEdge[];
  /** By the id of a node or box. */
  readonly chips: ReadonlyMap<string, readonly Chip[]>;
  readonly notes: readonly Note[];
  readonly heading: PictureText | undefined;
  readonly legend: readonly LegendEntry[];
}
