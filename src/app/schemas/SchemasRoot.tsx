import { lazy, type ReactNode } from "react";
import { DialogBoundary } from "../ui/DialogBoundary";
import { closeSchemasDialog, useUserSchemas } from "../schema-store/status";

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
