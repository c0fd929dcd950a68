import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { subscribeToSaves } from "../storage/actions";
import { useMovesDialog, warnAfterSave } from "./review";

const SavedLossesBanner = lazy(async () => ({
  default: (await import("./SavedLossesBanner")).SavedLossesBanner,
}));

/** Stays under the top bar from a save that puts data at risk until that is fixed or accepted. */
export function DataAtRisk(): ReactNode {
  const saved = useMovesDialog((state) => state.saved);
  useEffect(() => subscribeToSaves(warnAfterSave), []);
  return <Suspense>{saved && <SavedLossesBanner saved={saved} />}</Suspense>;
}
