import { type ReactNode, useEffect } from "react";
import { useTypeScriptPreview } from "../export/preview";
import { Banner } from "../ui/Banner";

/** Feeds the editor with the exported program for as long as it is mounted, and says when there is none. */
export function TypeScriptPreview({ onText }: { readonly onText: (text: string) => void }): ReactNode {
  const { program, failure } = useTypeScriptPreview();
  useEffect(() => onText(program ?? ""), [onText, program]);
  return (
    failure && (
      <Banner tone="warning" flush>
        There is no preview. {failure}
      </Banner>
    )
  );
}
