import { useSyncExternalStore } from "react";
import { currentPreview, type PreviewState, subscribeToPreview } from "../state/preview";

export function usePreview(): PreviewState {
  return useSyncExternalStore(subscribeToPreview, currentPreview);
}
