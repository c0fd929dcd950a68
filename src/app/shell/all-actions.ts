import type { Action } from "../actions/types";
import { canvasActions } from "../canvas/actions";
import { environmentActions } from "../environments/actions";
import { exportActions } from "../export/actions";
import { fileActions } from "../files/actions";
import { loadSchemaAction } from "../schemas/actions";
import { storageActions } from "../storage/actions";
import { inspectorActions } from "../inspector/actions";
import { shellActions } from "./shell-actions";

export function allActions(): readonly Action[] {
  return [
    ...storageActions,
    ...fileActions,
    ...environmentActions,
    loadSchemaAction,
    ...shellActions,
    ...canvasActions,
    ...exportActions,
    ...inspectorActions,
  ];
}
