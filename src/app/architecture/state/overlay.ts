import type { ReactNode } from "react";
import { create } from "zustand";
import type { Architecture } from "../../../cloud/architecture/model/types";
import type { Marks } from "../../../diagram/architecture/model/types";
import type { Model } from "../../../diagram/services/sources";

/** Colours the picture by what a comparison says will happen to each thing in it. */
export interface Overlay {
  /** The architecture to draw, which may have more in it, and the statuses by the id of a node, box or flow. */
  readonly apply: (model: Model) => {
    readonly architecture: Architecture;
    readonly statuses: ReadonlyMap<string, Marks>;
  };
  /** Shown above the picture. */
  readonly banner?: ReactNode;
}

/** Replace the overlay whenever it would give something new for the same model. */
export const useOverlay = create<{ readonly overlay?: Overlay | undefined }>(() => ({}));
