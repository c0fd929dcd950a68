import type { ReactNode } from "react";
import { Dialog } from "../ui/Dialog";
import { TemplateGallery } from "./TemplateGallery";

export function TemplatesDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  return (
    <Dialog
      title="Start from a template"
      description="It fills an empty project, and otherwise opens as a new one."
      size="lg"
      onClose={onClose}
    >
      <TemplateGallery onChosen={onClose} />
    </Dialog>
  );
}
