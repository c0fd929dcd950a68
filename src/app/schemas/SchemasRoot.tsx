import { lazy, type ReactNode } from "react";
import { DialogBoundary } from "../shell/DialogBoundary";
import { closeSchemasDialog, useUserSchemas } from "./status";

const SchemasDialog = lazy(async () => ({ default: (await import("./SchemasDialog")).SchemasDialog }));

export function SchemasRoot(): ReactNode {
  const isOpen = useUserSchemas((state) => state.isDialogOpen);
  if (!isOpen) return null;
  return (
    <DialogBoundary onClose={closeSchemasDialog}>
      <SchemasDialog />
    </DialogBoundary>
  );
}
