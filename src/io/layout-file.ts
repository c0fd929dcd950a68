import { type Fields, isFields } from "../terraform/read-json";
import type { Layout, Note, Position } from "./document";
import {
  indented,
  isNote,
  isPosition,
  membersOf,
  noteEntries,
  oneLine,
  rounded,
  withOwnIds,
} from "./layout-entries";
import { currentVersion, type Migrations, migrate } from "./migrations";
import { environmentsField, readEnvironments } from "./stored-environments";
import { readViews, viewsField } from "./stored-views";

const MIGRATIONS: Migrations<Fields> = [];
export const LAYOUT_VERSION = currentVersion(MIGRATIONS);

export type LayoutProblem = "not-json" | "damaged" | "conflicted" | "newer";

const PROBLEMS: Record<LayoutProblem, string> = {
  "not-json": "is damaged (it is not valid JSON)",
  damaged: "is damaged (a field is missing, or has the wrong type)",
  conflicted: "has a merge conflict",
  newer: "was written by a newer version of Groundplan",
};

interface LayoutFile {
  readonly nodes: ReadonlyMap<string, Position & Fields>;
  readonly collapsed: readonly string[];
  readonly expanded: readonly string[] | undefined;
  readonly notes: readonly (Note & Fields)[];
  readonly pendingMoves: ReadonlyMap<string, string>;
  readonly environments: unknown;
  readonly views: unknown;
  /** Top-level fields that this version doesn't know. */
  readonly rest: Fields;
}

export function parseLayout(text: string): Layout | LayoutProblem {
  const file = readLayoutFile(text);
  if (typeof file === "string") return file;
  const positions = new Map<string, Position>();
  for (const [address, { x, y, in: box, pinned, onTop }] of file.nodes) {
    positions.set(address, {
      x,
      y,
      ...(box !== undefined && { in: box }),
      ...(pinned && { pinned: true }),
      ...(onTop && { onTop: true }),
    });
  }
  const notes = file.notes.map(({ id, x, y, text }) => ({ id, x, y, text }));
  const { pendingMoves } = file;
  const environments = readEnvironments(file.environments);
  const views = readViews(file.views);
  return {
    positions,
    collapsed: new Set(file.collapsed),
    ...(file.expanded && { expanded: new Set(file.expanded) }),
    notes,
    ...(pendingMoves.size > 0 && { pendingMoves }),
    ...(environments.size > 0 && { environments }),
    ...(views.size > 0 && { views }),
  };
}

/**
 * Sorted and one entry a line, so that git merges it. Unknown fields and the line ends of the
 * `previous` text are kept.
 */
export function printLayout(layout: Layout, previous?: string): string {
  const read = previous === undefined ? undefined : readLayoutFile(previous);
  const old = typeof read === "object" ? read : undefined;

  const nodes = [...layout.positions]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([address, position]) => {
      const fields = {
        ...old?.nodes.get(address),
        ...rounded(position),
        in: position.in,
        pinned: position.pinned,
        onTop: position.onTop,
      };
      return `${JSON.stringify(address)}: ${oneLine(fields)}`;
    });
  const notes = noteEntries(layout.notes, old?.notes);
  const collapsed = [...layout.collapsed].sort().map((address) => JSON.stringify(address));
  const expanded = layout.expanded && [...layout.expanded].sort().map((address) => JSON.stringify(address));
  const moves = [...(layout.pendingMoves ?? [])]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([from, to]) => `${JSON.stringify(from)}: ${JSON.stringify(to)}`);
  const environments = environmentsField(layout.environments ?? new Map(), old?.environments);
  const views = viewsField(layout.views ?? new Map(), old?.views);

  const members = [
    `"version": ${LAYOUT_VERSION}`,
    `"nodes": {${indented(nodes)}}`,
    `"collapsed": [${indented(collapsed)}]`,
    ...(expanded ? [`"expanded": [${indented(expanded)}]`] : []),
    `"notes": [${indented(notes)}]`,
    ...(moves.length > 0 ? [`"pendingMoves": {${indented(moves)}}`] : []),
    ...(environments === undefined
      ? []
      : [`"environments": ${JSON.stringify(environments, null, 2).replaceAll("\n", "\n  ")}`]),
    ...(views === undefined ? [] : [`"views": ${views}`]),
    ...membersOf(old?.rest ?? {}),
  ];
  const mark = previous?.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = `${mark}{\n  ${members.join(",\n  ")}\n}\n`;
  return previous?.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

export function layoutProblemText(path: string, problem: LayoutProblem): string {
  return `${path} ${PROBLEMS[problem]}, so its positions, notes and environments are not used.`;
}

export function isEmptyLayout({
  positions,
  collapsed,
  expanded,
  notes,
  pendingMoves,
  environments,
  views,
}: Layout): boolean {
  return (
    !expanded &&
    !views?.size &&
    positions.size + collapsed.size + notes.length + (pendingMoves?.size ?? 0) + (environments?.size ?? 0) ===
      0
  );
}

let lastRead: { readonly text: string; readonly file: LayoutFile | LayoutProblem } | undefined;

/** Storing one change of a layout looks at the stored text several times. */
function readLayoutFile(text: string): LayoutFile | LayoutProblem {
  if (lastRead?.text !== text) lastRead = { text, file: checkLayoutFile(text) };
  return lastRead.file;
}

function checkLayoutFile(text: string): LayoutFile | LayoutProblem {
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return /^<{7}/m.test(text) ? "conflicted" : "not-json";
  }
  const current = isFields(json) ? migrate(json, json.version, MIGRATIONS) : "damaged";
  if (typeof current === "string") return current;

  const {
    version: _,
    nodes = {},
    collapsed = [],
    expanded,
    notes = [],
    pendingMoves = {},
    environments,
    views,
    ...rest
  } = current;
  if (!isFields(nodes) || !Array.isArray(collapsed) || !Array.isArray(notes)) return "damaged";
  const moves = isFields(pendingMoves) ? Object.entries(pendingMoves) : undefined;
  if (!moves?.every((move): move is [string, string] => typeof move[1] === "string")) return "damaged";
  const entries = Object.entries(nodes);
  const isValid =
    entries.every((entry): entry is [string, Position & Fields] => isPosition(entry[1])) &&
    collapsed.every((address) => typeof address === "string") &&
    (expanded === undefined ||
      (Array.isArray(expanded) && expanded.every((key) => typeof key === "string"))) &&
    notes.every(isNote);
  return isValid
    ? {
        nodes: new Map(entries),
        collapsed,
        expanded,
        notes: withOwnIds(notes),
        pendingMoves: new Map(moves),
        environments,
        views,
        rest,
      }
    : "damaged";
}
