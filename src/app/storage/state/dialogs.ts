import { create } from "zustand";
import type { ImportedProject } from "../../../io/import-project";

export type StorageDialog =
  | { readonly kind: "open" | "paste" | "projects" | "changes" | "conflicts" | "modules" }
  | {
      readonly kind: "rename-project";
      readonly id: string;
      readonly name: string;
      readonly returnTo?: StorageDialog;
    }
  /** Without a path, it asks for a new file's name. */
  | { readonly kind: "file-name"; readonly path?: string }
  | { readonly kind: "add-files"; readonly imported: ImportedProject }
  | { readonly kind: "leave"; readonly leave: () => void };

export const useStorageDialog = create<{ readonly dialog: StorageDialog | undefined }>(() => ({
  dialog: undefined,
}));

export function showDialog(dialog: StorageDialog | undefined): void {
  useStorageDialog.setState({ dialog });
}

/** Resolves to `false` however else the question is closed. */
export function askToLeave(): Promise<boolean> {
  return new Promise((resolve) => {
    showDialog({ kind: "leave", leave: () => resolve(true) });
    const stop = useStorageDialog.subscribe(() => {
      stop();
      resolve(false);
    });
  });
}

export function closeDialog(): void {
  showDialog(undefined);
}
