/** The `views` field of `groundplan.json`. People edit it by hand, so one bad entry costs only itself. */
import { type Fields, isFields } from "../terraform/read-json";
import type { Arrangement, NamedGroup } from "./document";
import {
  byKey,
  indented,
  isNote,
  isPosition,
  membersOf,
  noteEntries,
  oneLine,
  rounded,
  withOwnIds,
} from "./layout-entries";

const isText = (value: unknown): value is string => typeof value === "string";
const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function readView(entry: Fields): Arrangement {
  const { title, byModule, environment } = entry;
  const positions = Object.entries(fieldsOf(entry.nodes)).flatMap(([id, at]) =>
    isPosition(at) ? [[id, { x: at.x, y: at.y }] as const] : [],
  );
  const groups = Object.entries(fieldsOf(entry.groups)).flatMap(([id, group]): [string, NamedGroup][] =>
    isFields(group) && isText(group.name)
      ? [[id, { name: group.name, members: listOf(group.members).filter(isText) }]]
      : [],
  );
  const choices = (list: unknown, collapsed: boolean): [string, boolean][] =>
    listOf(list)
      .filter(isText)
      .map((id) => [id, collapsed]);
  return {
    positions: new Map(positions),
    hidden: new Set(listOf(entry.hidden).filter(isText)),
    collapsed: new Map([...choices(entry.collapsed, true), ...choices(entry.expanded, false)]),
    groups: new Map(groups),
    notes: withOwnIds(listOf(entry.notes).filter(isNote)).map(({ id, x, y, text }) => ({ id, x, y, text })),
    ...(isText(title) && { title }),
    ...(byModule === true && { byModule }),
    ...(isText(environment) && { environment }),
  };
}

export function readViews(field: unknown): Map<string, Arrangement> {
  return new Map(Object.entries(fieldsOf(field)).map(([name, entry]) => [name, readView(fieldsOf(entry))]));
}

/** Fields of `previous` that this version doesn't know are kept. */
export function printView(view: Arrangement, previous: Fields = {}): string {
  const { nodes, groups, notes, hidden: _h, collapsed: _c, expanded: _e, ...rest } = previous;
  const { title, byModule, environment } = view;
  const section = (name: string, [open, close]: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`"${name}": ${open}${indented(lines, 3)}${close}`] : [];
  const entries = <Value>(
    map: ReadonlyMap<string, Value>,
    old: unknown,
    fields: (value: Value) => Fields,
  ): string[] =>
    byKey(map).map(
      ([id, value]) =>
        `${JSON.stringify(id)}: ${oneLine({ ...fieldsOf(fieldsOf(old)[id]), ...fields(value) })}`,
    );
  const ids = (all: Iterable<string>): string[] => [...all].sort().map((id) => JSON.stringify(id));
  const chosen = (collapsed: boolean): string[] =>
    ids([...view.collapsed].flatMap(([id, choice]) => (choice === collapsed ? [id] : [])));
  const settings = { title: title || undefined, environment, byModule: byModule || undefined };
  const members = [
    ...membersOf({ ...settings, ...rest, ...settings }),
    ...section("nodes", "{}", entries(view.positions, nodes, rounded)),
    ...section("hidden", "[]", ids(view.hidden)),
    ...section("collapsed", "[]", chosen(true)),
    ...section("expanded", "[]", chosen(false)),
    ...section(
      "groups",
      "{}",
      entries(view.groups, groups, (group) => ({ name: group.name, members: group.members.toSorted() })),
    ),
    ...section("notes", "[]", noteEntries(view.notes, listOf(notes).filter(isNote))),
  ];
  return `{${indented(members, 2)}}`;
}

/** The field's new text, or undefined to leave it out. */
export function viewsField(views: ReadonlyMap<string, Arrangement>, previous: unknown): string | undefined {
  if (views.size === 0) return isFields(previous) ? undefined : JSON.stringify(previous);
  const old = new Map(Object.entries(fieldsOf(previous)));
  const lines = byKey(views).map(
    ([name, view]) => `${JSON.stringify(name)}: ${printView(view, fieldsOf(old.get(name)))}`,
  );
  return `{${indented(lines)}}`;
}
