import type { Action } from "../actions/types";
import { canvasActions } from "../canvas/actions";
import { changesActions } from "../changes/actions";
import { environmentActions } from "../environments/actions";
import { exportActions } from "../export/actions";
import { fileActions } from "../files/actions";
import { openSarifAction } from "../scans/actions";
import { loadSchemaAction } from "../schemas/actions";
import { drawnView, useView } from "../state/views";
import { refactorActions } from "../state/refactorings";
import { storageActions } from "../storage/actions";
import { inspectorActions } from "../inspector/actions";
import { shellActions } from "./shell-actions";

export function allActions(): readonly Action[] {
  const { actions, pictureActions } = useView.getState();
  return [
    ...storageActions,
    ...fileActions,
    ...environmentActions,
    loadSchemaAction,
    openSarifAction,
    ...shellActions,
    ...(drawnView() === "blocks" ? canvasActions : [...actions, ...pictureActions]),
    ...exportActions,
    ...inspectorActions,
    ...refactorActions,
    ...changesActions,
  ];
}
