import { useEffect, useState } from "react";
import { messageOf } from "../../io/input-error";
import { useStore } from "../state/store";

const TYPING_PAUSE_MS = 150;

export interface TypeScriptProgram {
  /** The `main.ts` of the open module. It stays while a newer one is made, and is absent before the first. */
  readonly program: string | undefined;
  readonly failure: string | undefined;
}

/** Keeps the preview up to date for as long as the component is mounted. */
export function useTypeScriptPreview(): TypeScriptProgram {
  const project = useStore((state) => state.project);
  const module = useStore((state) => state.module);
  const catalog = useStore((state) => state.schemas.catalog);
  const [preview, setPreview] = useState<TypeScriptProgram>({ program: undefined, failure: undefined });
  useEffect(() => {
    let current = true;
    const timer = setTimeout(() => {
      import("./prepare")
        .then(({ exportModule }) => exportModule("cdktf"))
        .then(
          ({ program }) => current && setPreview({ program, failure: undefined }),
          (error: unknown) => current && setPreview({ program: undefined, failure: messageOf(error) }),
        );
    }, TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [project, module, catalog]);
  return preview;
}
