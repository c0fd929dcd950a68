import { create } from "zustand";
import type { SchemaRecord } from "./records";

export interface Progress {
  readonly text: string;
  /** From 0 to 1; absent while there is no telling. */
  readonly share?: number;
}

interface UserSchemaStatus {
  readonly records: readonly SchemaRecord[];
  readonly isDialogOpen: boolean;
  /** Present while a file is being read. */
  readonly reading: (Progress & { readonly cancel: () => void }) | undefined;
  /** Why files were refused, of those that were last given together. */
  readonly refusals: readonly string[];
}

export const useUserSchemas = create<UserSchemaStatus>(() => ({
  records: [],
  isDialogOpen: false,
  reading: undefined,
  refusals: [],
}));

export function closeSchemasDialog(): void {
  useUserSchemas.setState({ isDialogOpen: false });
}
