import type { Point } from "../../io/document";
import type { NodeId } from "../blocks/types";
import type { Size } from "../geometry/geometry";

/** Plain data, so that it can be sent to a worker. */
export interface LayoutRequest {
  /** A box comes before what it contains. */
  readonly nodes: readonly (Size & { readonly id: NodeId; readonly parent: NodeId | undefined })[];
  readonly edges: readonly LayoutEdge[];
}

export interface LayoutEdge {
  readonly from: NodeId;
  readonly to: NodeId;
  /** How much room its label needs. */
  readonly labelWidth: number;
  /** Its ends need not be close. */
  readonly faint: boolean;
}

/** Siblings that are arranged already, and move as one. */
export interface Sublayout extends Size {
  readonly positions: ReadonlyMap<NodeId, Point>;
}

export type Sizes = ReadonlyMap<NodeId, Size>;
