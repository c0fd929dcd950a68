import type { Action } from "../actions/types";
import { shellActions } from "./shell-actions";

export function allActions(): readonly Action[] {
  return [...shellActions];
}
