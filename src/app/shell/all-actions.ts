import type { Action } from "../actions/types";
import { inspectorActions } from "../inspector/actions";
import { shellActions } from "./shell-actions";

export function allActions(): readonly Action[] {
  return [...shellActions, ...inspectorActions];
}
