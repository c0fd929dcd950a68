import { lazy, type ReactNode } from "react";
import { askToRefactor, useRefactoring } from "../state/refactorings";
import { DialogBoundary } from "../ui/DialogBoundary";

const RefactorDialog = lazy(async () => ({ default: (await import("./RefactorDialog")).RefactorDialog }));

const close = (): void => askToRefactor(undefined);

export function RefactorRoot(): ReactNode {
  const request = useRefactoring((state) => state.request);
  return (
    request && (
      <DialogBoundary onClose={close}>
        <RefactorDialog request={request} onClose={close} />
      </DialogBoundary>
    )
  );
}
