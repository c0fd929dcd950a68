/** The entries of `groundplan.json` that the Blocks view and the views of the architecture have in common. */
import { type Fields, isFields } from "../terraform/read-json";
import type { Note, Position } from "./document";

/** Two branches give their next note the same id, and a merge keeps both. Editing one must not replace the other. */
export function withOwnIds(notes: readonly (Note & Fields)[]): (Note & Fields)[] {
  const taken = new Set<string>();
  return notes.map((note, index) => {
    let { id } = note;
    while (taken.has(id)) id = `${id}-${index}`;
    taken.add(id);
    return { ...note, id };
  });
}

export function isPosition(value: unknown): value is Position & Fields {
  if (!isFields(value) || !Number.isFinite(value.x) || !Number.isFinite(value.y)) return false;
  return value.in === undefined || typeof value.in === "string";
}

export function isNote(value: unknown): value is Note & Fields {
  return isPosition(value) && typeof value.id === "string" && typeof value.text === "string";
}

export function rounded({ x, y }: Position): Fields {
  return { x: Math.round(x), y: Math.round(y) };
}

export function membersOf(fields: Fields): string[] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(value)}`);
}

export function oneLine(fields: Fields): string {
  // Written out, since it runs for every node at every drop.
  let line = "";
  for (const name in fields) {
    const value = fields[name];
    if (value !== undefined)
      line += `, ${JSON.stringify(name)}: ${typeof value === "number" && Number.isFinite(value) ? value : JSON.stringify(value)}`;
  }
  return `{${line.slice(1)} }`;
}

/** The inside of a list or object that is `depth` levels down in the file. */
export function indented(lines: readonly string[], depth = 1): string {
  const margin = `\n${"  ".repeat(depth)}`;
  return lines.length === 0 ? "" : `${margin}  ${lines.join(`,${margin}  `)}${margin}`;
}

export function byKey<Value>(map: Iterable<readonly [string, Value]>): (readonly [string, Value])[] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Unknown fields of the `old` notes are kept. */
export function noteEntries(notes: readonly Note[], old: readonly (Note & Fields)[] = []): string[] {
  const oldNotes = new Map(old.map((note) => [note.id, note]));
  return notes
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((note) => oneLine({ ...oldNotes.get(note.id), id: note.id, ...rounded(note), text: note.text }));
}
