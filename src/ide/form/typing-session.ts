import type { EditContext, Operation } from "../../edit/operations/types";

export type TypingSession = (operation: Operation) => Operation;

/**
 * For all that is typed between focusing a field and leaving it. Each keystroke's operation replaces
 * the one before it and starts from the same text, so an argument that is cleared and typed again
 * keeps its place and its comments, and a block that a stray key added goes away with it.
 */
export function startTypingSession(): TypingSession {
  let start: EditContext | undefined;
  let written: ReadonlyMap<string, string | null> = new Map();

  const hasNoOtherChanges = ({ document }: EditContext, { document: original }: EditContext): boolean => {
    const expected = (path: string): string | null | undefined =>
      written.get(path) ?? original.files.get(path);
    return [...document.files, ...original.files].every(
      ([path]) => document.files.get(path) === expected(path),
    );
  };

  return (operation) => (context) => {
    if (!start || !hasNoOtherChanges(context, start)) [start, written] = [context, new Map()];
    const outcome = operation(start);
    if (outcome.kind === "refusal") return outcome;
    const { files } = start.document;
    const restored = [...written.keys()].map((path) => [path, files.get(path) ?? null] as const);
    written = outcome.files;
    return { ...outcome, files: new Map([...restored, ...outcome.files]) };
  };
}
