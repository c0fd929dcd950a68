import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Banner } from "../ui/Banner";
import { IconButton } from "../ui/Button";
import type { Tone } from "../ui/tone";

interface ClosableBannerProps {
  readonly tone: Tone;
  /** Without any, nothing shows. */
  readonly text: string | undefined;
  readonly action?: ReactNode;
}

/** Stays closed for as long as it has the same to say. */
export function ClosableBanner({ tone, text, action }: ClosableBannerProps): ReactNode {
  const [closed, setClosed] = useState<readonly string[]>([]);
  if (!text || closed.includes(text)) return null;
  const actions = (
    <>
      {action}
      <IconButton size="sm" icon={X} label="Dismiss" onClick={() => setClosed([...closed, text])} />
    </>
  );
  return (
    <Banner flush tone={tone} actions={actions}>
      {text}
    </Banner>
  );
}
