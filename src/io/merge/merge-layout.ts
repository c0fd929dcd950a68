import type { Layout, Note } from "../document";
import { mapVersions, type Versions } from "./merge-text";

/** Needs no question: a card that both sides moved stays where this tab shows it, and no note is lost. */
export function mergeLayouts(layouts: Versions<Layout>): Layout {
  const collapsed = mapVersions(
    layouts,
    (layout) => new Map([...layout.collapsed].map((key) => [key, true])),
  );
  return {
    pendingMoves: mergeMaps(
      mapVersions(layouts, ({ pendingMoves }) => pendingMoves ?? new Map<string, string>()),
    ),
    positions: mergeMaps(mapVersions(layouts, ({ positions }) => positions)),
    collapsed: new Set(mergeMaps(collapsed).keys()),
    notes: mergeNotes(mapVersions(layouts, ({ notes }) => new Map(notes.map((note) => [note.id, note])))),
  };
}

function mergeMaps<T>({ base, mine, theirs }: Versions<ReadonlyMap<string, T>>): Map<string, T> {
  const merged = new Map<string, T>();
  for (const key of new Set([...theirs.keys(), ...mine.keys()])) {
    const isMine = JSON.stringify(mine.get(key)) !== JSON.stringify(base.get(key));
    const value = (isMine ? mine : theirs).get(key);
    if (value !== undefined) merged.set(key, value);
  }
  return merged;
}

function mergeNotes(notes: Versions<ReadonlyMap<string, Note>>): Note[] {
  const merged = mergeMaps(notes);
  for (const [id, note] of notes.theirs) {
    const [base, kept] = [notes.base.get(id), merged.get(id)];
    if (note.text === base?.text || note.text === kept?.text) continue;
    if (kept && kept.text === base?.text) {
      merged.set(id, { ...kept, text: note.text });
      continue;
    }
    let freeId = id;
    while (merged.has(freeId)) freeId += "-2";
    merged.set(freeId, { ...note, id: freeId });
  }
  return [...merged.values()];
}
