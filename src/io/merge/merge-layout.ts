import { EMPTY_ARRANGEMENT } from "../arrangement";
import type { Arrangement, Environment, Layout, Note } from "../document";
import { printView } from "../stored-views";
import { mapVersions, type Versions } from "./merge-text";

/** Needs no question: a card that both sides moved stays where this tab shows it, and no note is lost. */
export function mergeLayouts(layouts: Versions<Layout>): Layout {
  const environments = mergeEnvironments(mapVersions(layouts, (layout) => layout.environments ?? new Map()));
  const views = mergeViews(mapVersions(layouts, (layout) => layout.views ?? new Map()));
  return {
    ...(views.size > 0 && { views }),
    ...(environments.size > 0 && { environments }),
    pendingMoves: mergeMaps(
      mapVersions(layouts, ({ pendingMoves }) => pendingMoves ?? new Map<string, string>()),
    ),
    positions: mergeMaps(mapVersions(layouts, ({ positions }) => positions)),
    collapsed: mergeSets(mapVersions(layouts, ({ collapsed }) => collapsed)),
    ...((layouts.mine.expanded ?? layouts.theirs.expanded) && {
      expanded: mergeSets(mapVersions(layouts, ({ expanded }) => expanded ?? new Set<string>())),
    }),
    notes: mergeNotes(mapVersions(layouts, ({ notes }) => notes)),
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

/** Entry by entry. A deleted view stays, whole, if the other side changed it. */
function mergeViews(versions: Versions<ReadonlyMap<string, Arrangement>>): Map<string, Arrangement> {
  const merged = new Map<string, Arrangement>();
  for (const [name, either] of [...versions.theirs, ...versions.mine]) {
    const base = versions.base.get(name);
    if (versions.mine.has(name) && versions.theirs.has(name))
      merged.set(name, mergeArrangements(mapVersions(versions, (all) => all.get(name) ?? EMPTY_ARRANGEMENT)));
    else if (!base || printView(base) !== printView(either)) merged.set(name, either);
  }
  return merged;
}

function mergeArrangements(versions: Versions<Arrangement>): Arrangement {
  const setting = <Key extends keyof Arrangement>(key: Key): Arrangement[Key] =>
    (versions.mine[key] === versions.base[key] ? versions.theirs : versions.mine)[key];
  const groups = mergeMaps(mapVersions(versions, (each) => each.groups));
  // Both sides give their next group the same id.
  for (const [id, group] of versions.theirs.groups) {
    if (versions.base.groups.has(id) || JSON.stringify(groups.get(id)) === JSON.stringify(group)) continue;
    let freeId = id;
    while (groups.has(freeId)) freeId += "-2";
    groups.set(freeId, group);
  }
  return {
    positions: mergeMaps(mapVersions(versions, ({ positions }) => positions)),
    hidden: mergeSets(mapVersions(versions, ({ hidden }) => hidden)),
    collapsed: mergeMaps(mapVersions(versions, ({ collapsed }) => collapsed)),
    groups,
    notes: mergeNotes(mapVersions(versions, ({ notes }) => notes)),
    title: setting("title"),
    byModule: setting("byModule"),
    environment: setting("environment"),
  };
}

function mergeSets(sets: Versions<ReadonlySet<string>>): Set<string> {
  return new Set(mergeMaps(mapVersions(sets, (set) => new Map([...set].map((key) => [key, true])))).keys());
}

function mergeNotes(lists: Versions<readonly Note[]>): Note[] {
  const notes = mapVersions(lists, (list) => new Map(list.map((note) => [note.id, note])));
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
