import type { Environment, Layout, Note } from "../document";
import { mapVersions, type Versions } from "./merge-text";

/** Needs no question: a card that both sides moved stays where this tab shows it, and no note is lost. */
export function mergeLayouts(layouts: Versions<Layout>): Layout {
  const environments = mergeEnvironments(mapVersions(layouts, (layout) => layout.environments ?? new Map()));
  return {
    ...(environments.size > 0 && { environments }),
    pendingMoves: mergeMaps(
      mapVersions(layouts, ({ pendingMoves }) => pendingMoves ?? new Map<string, string>()),
    ),
    positions: mergeMaps(mapVersions(layouts, ({ positions }) => positions)),
    collapsed: mergeSets(mapVersions(layouts, ({ collapsed }) => collapsed)),
    ...((layouts.mine.expanded ?? layouts.theirs.expanded) && {
      expanded: mergeSets(mapVersions(layouts, ({ expanded }) => expanded ?? new Set<string>())),
    }),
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

/** Assumptions are merged one by one. A deleted environment stays if the other side assumed something new in it. */
function mergeEnvironments(versions: Versions<ReadonlyMap<string, Environment>>): Map<string, Environment> {
  const settings = mapVersions(
    versions,
    (all) => new Map([...all].map(([name, each]) => [name, { ...each, assumptions: undefined }])),
  );
  const kept = mergeMaps(settings);
  const merged = new Map<string, Environment>();
  for (const [name, either] of [...versions.theirs, ...versions.mine]) {
    const assumptions = mergeMaps(
      mapVersions(versions, (all) => all.get(name)?.assumptions ?? new Map<string, string>()),
    );
    if (kept.has(name) || assumptions.size > 0)
      merged.set(name, { ...(kept.get(name) ?? either), assumptions });
  }
  return merged;
}

function mergeSets(sets: Versions<ReadonlySet<string>>): Set<string> {
  return new Set(mergeMaps(mapVersions(sets, (set) => new Map([...set].map((key) => [key, true])))).keys());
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
