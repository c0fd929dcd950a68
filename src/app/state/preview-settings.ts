import { create } from "zustand";
import type { PreviewInputs } from "../../terraform/preview/types";

/** What the preview is given besides the document. Replace `files` when what it would answer has changed. */
export type PreviewSettings = Pick<
  PreviewInputs,
  "variables" | "workspace" | "assumptions" | "files" | "attributes"
>;

export const usePreviewSettings = create<PreviewSettings>(() => ({}));
