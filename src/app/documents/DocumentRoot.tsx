import { lazy, type ReactNode } from "react";
import { DialogBoundary } from "../ui/DialogBoundary";
import { useOpenDocument } from "../inspector/panel/open-document";

const DocumentDialog = lazy(async () => ({ default: (await import("./DocumentDialog")).DocumentDialog }));

function close(): void {
  useOpenDocument.setState({ request: undefined });
}

export function DocumentRoot(): ReactNode {
  const { request } = useOpenDocument();
  return (
    request && (
      <DialogBoundary onClose={close}>
        <DocumentDialog request={request} onClose={close} />
      </DialogBoundary>
    )
  );
}
