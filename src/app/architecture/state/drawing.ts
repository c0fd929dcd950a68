/** The picture of the model, as the chosen view arranges it. */
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { Badge, Marks, Picture } from "../../../diagram/architecture/model/types";
import { architecturePicture } from "../../../diagram/architecture/picture";
import { setCollapsed, setHidden } from "../../../diagram/services/arrange";
import type { Model } from "../../../diagram/services/sources";
import type { Arrangement } from "../../../io/document";
import { memoize } from "../../../terraform/cache";
import { useDiagnostics } from "../../state/diagnostics";
import { useStore } from "../../state/store";
import { badgesOf } from "./badges";
import { storedArrangement, useChosenView } from "./chosen-view";
import { useModel } from "./model";
import { type Overlay, useOverlay } from "./overlay";

export interface Drawing {
  /** With an overlay, its architecture is the overlay's. */
  readonly model: Model;
  /** The stored one, with what has been revealed. */
  readonly arrangement: Arrangement;
  readonly statuses: ReadonlyMap<string, Marks>;
  readonly picture: Picture;
}

export const useDrawing = create<{ readonly drawing: Drawing | undefined }>(() => ({ drawing: undefined }));

export function currentDrawing(): Drawing | undefined {
  return useDrawing.getState().drawing;
}

const NO_STATUSES: Drawing["statuses"] = new Map();

const overlaid = memoize((overlay: Overlay) =>
  memoize((model: Model) => {
    const { architecture, statuses } = overlay.apply(model);
    return { model: { ...model, architecture }, statuses };
  }),
);

function marksOf(
  statuses: Drawing["statuses"],
  badges: ReadonlyMap<string, readonly Badge[]>,
): Map<string, Marks> {
  const ids = [...statuses.keys(), ...badges.keys()];
  return new Map(ids.map((id) => [id, { ...statuses.get(id), badges: badges.get(id) }]));
}

/** What the picture was made from. Most edits change nothing that it shows, and are not laid out again. */
let last: { readonly read: readonly unknown[]; readonly shown: readonly unknown[] } | undefined;

const textOf = memoize((value: object) => JSON.stringify(value));

function redraw(): void {
  const [{ model: own }, { overlay }] = [useModel.getState(), useOverlay.getState()];
  const [stored, { revealed }, checked] = [
    storedArrangement(),
    useChosenView.getState(),
    useDiagnostics.getState(),
  ];
  const read = [own, overlay, stored, revealed, checked];
  if (shallow(read, last?.read)) return;
  if (!own) {
    last = { read, shown: [] };
    return useDrawing.setState({ drawing: undefined });
  }
  const { model, statuses } = overlay ? overlaid(overlay)(own) : { model: own, statuses: NO_STATUSES };
  const arrangement = setHidden([...revealed], false)(setCollapsed([...revealed], false)(stored));
  const marks = marksOf(statuses, badgesOf(model, checked));
  const shown = [textOf(model.architecture), JSON.stringify([...marks]), stored, revealed];
  const kept = shallow(shown, last?.shown) ? currentDrawing() : undefined;
  last = { read, shown };
  if (kept?.model === model) return;
  const picture = kept?.picture ?? architecturePicture(model.architecture, arrangement, marks);
  useDrawing.setState({ drawing: { model, arrangement, statuses, picture } });
}

/** A fault in the layout must not break the edit whose subscriber this is. */
function redrawOrFail(): void {
  try {
    redraw();
  } catch (failure) {
    if (useModel.getState().failure === undefined) useModel.setState({ failure });
  }
}

export function followModel(): () => void {
  const stops = [useModel, useOverlay, useChosenView, useDiagnostics, useStore].map((store) =>
    store.subscribe(redrawOrFail),
  );
  redrawOrFail();
  return () => {
    for (const stop of stops) stop();
    last = undefined;
    useDrawing.setState({ drawing: undefined });
  };
}
