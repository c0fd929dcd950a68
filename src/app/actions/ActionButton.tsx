import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../ui/Button";
import type { Action } from "./types";

interface ActionButtonProps {
  readonly action: Action & { readonly icon: LucideIcon };
  readonly disabled?: boolean;
  readonly pressed?: boolean;
}

export function ActionButton({ action, disabled, pressed }: ActionButtonProps): ReactNode {
  return (
    <IconButton
      icon={action.icon}
      label={action.title}
      keys={action.keys?.[0]}
      disabled={disabled}
      aria-pressed={pressed}
      onClick={action.run}
    />
  );
}
