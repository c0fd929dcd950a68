import { type ReactNode, useEffect } from "react";
import { isBlank } from "../state/blank";
import { stopComparing, useChanges } from "../state/changes";
import { setPaneOpen } from "../state/panes";
import { useStore } from "../state/store";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { reportFailure } from "../ui/notices";
import { showChangesAction } from "./actions";

/** The comparison runs for as long as the mode is on, whatever the dock shows. */
function useSession(isOn: boolean): void {
  useEffect(() => {
    if (!isOn) return undefined;
    let isWanted = true;
    let stop: (() => void) | undefined;
    import("./session").then(
      ({ followChanges }) => (stop = isWanted ? followChanges() : undefined),
      (error: unknown) => {
        stopComparing();
        reportFailure(error);
      },
    );
    return () => {
      isWanted = false;
      stop?.();
    };
  }, [isOn]);
}

export function ChangesButton({ shown }: { readonly shown: boolean }): ReactNode {
  const isOn = useChanges(({ source }) => source !== undefined);
  const count = useChanges(({ blocks }) => blocks?.count);
  const blank = useStore(isBlank);
  useSession(isOn);
  if (blank && !isOn) return null;
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={showChangesAction.icon}
      aria-label="Changes"
      aria-pressed={shown}
      onClick={() => (shown ? setPaneOpen("dock", false) : showChangesAction.run())}
    >
      Changes
      {count !== undefined && <Badge tone="accent">{count}</Badge>}
    </Button>
  );
}
