import { lazy, type ReactNode, Suspense } from "react";
import { useUserSchemas } from "./status";

const SchemasDialog = lazy(async () => ({ default: (await import("./SchemasDialog")).SchemasDialog }));

export function SchemasRoot(): ReactNode {
  const isOpen = useUserSchemas((state) => state.isDialogOpen);
  return <Suspense>{isOpen && <SchemasDialog />}</Suspense>;
}
