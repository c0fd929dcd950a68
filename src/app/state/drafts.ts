const flushers = new Set<() => void>();

/** Registers a field that may hold half-typed text. Returns the function that takes it off again. */
export function registerDraft(flush: () => void): () => void {
  flushers.add(flush);
  return () => flushers.delete(flush);
}

/** Writes every valid draft to the document. Call it before a save or an export. */
export function flushDrafts(): void {
  for (const flush of flushers) flush();
}
