import { notify } from "../ui/notices";
import { afterNextEdit } from "./store";

/** Text in a field that is not in the document. */
export interface RefusedDraft {
  readonly field: string;
  /** Why it is not valid. There is none for text that waits to be applied. */
  readonly problem?: string;
}

type Flush = () => RefusedDraft | undefined;

const flushers = new Set<Flush>();

/** Registers a field that holds half-typed text. Returns the function that takes it off again. */
export function registerDraft(flush: Flush): () => void {
  flushers.add(flush);
  return () => flushers.delete(flush);
}

/** Writes every valid draft to the document, and returns the others. */
export function flushDrafts(): RefusedDraft[] {
  return [...flushers].flatMap((flush) => flush() ?? []);
}

export function warnOfRefused({ field, problem }: RefusedDraft): void {
  const message =
    problem === undefined
      ? `The changes to “${field}” are not applied yet, and were left out.`
      : `The text in “${field}” is not valid, and was left out. ${problem}`;
  notify(message, {
    tone: "warning",
    isOutdated: afterNextEdit(),
  });
}

/** For a save or an export, which would otherwise seem to hold all that is on the screen. */
export function flushAndWarn(): void {
  flushDrafts().forEach(warnOfRefused);
}
