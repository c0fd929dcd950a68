import { type ReactNode, useMemo } from "react";
import { useStore } from "../state/store";
import { LossList, useLosses } from "./LossList";

/** What the edits that are not saved yet would destroy. */
export function UnsavedLosses(): ReactNode {
  const since = useStore((state) => state.savedFiles);
  const losses = useLosses(useMemo(() => ({ since }), [since]));
  return losses && <LossList {...losses} />;
}
