/** Reads and changes the saved views of the architecture in a layout. */
import type { Arrangement, Layout } from "./document";

/** The view that every root has, stored or not. */
export const DEFAULT_VIEW = "default";

export const EMPTY_ARRANGEMENT: Arrangement = {
  positions: new Map(),
  hidden: new Set(),
  collapsed: new Map(),
  groups: new Map(),
  notes: [],
};

export function arrangementOf(layout: Layout, view = DEFAULT_VIEW): Arrangement {
  return layout.views?.get(view) ?? EMPTY_ARRANGEMENT;
}

function isEmpty(arrangement: Arrangement): boolean {
  const { positions, hidden, collapsed, groups, notes, title, byModule, environment } = arrangement;
  const entries = positions.size + hidden.size + collapsed.size + groups.size + notes.length;
  return entries === 0 && !title && !byModule && environment === undefined;
}

/** Sets a view, or with `undefined` deletes it. An empty default view is not stored. */
export function withArrangement(layout: Layout, view: string, arrangement: Arrangement | undefined): Layout {
  const views = new Map(layout.views);
  if (!arrangement || (view === DEFAULT_VIEW && isEmpty(arrangement))) views.delete(view);
  else views.set(view, arrangement);
  return { ...layout, views };
}

/** Changes the ids in every view. What `change` gives no id for is left out. Returns the same layout if none changes. */
export function mapViewIds(layout: Layout, change: (id: string) => string | undefined): Layout {
  let isChanged = false;
  const idsFor = (id: string): string[] => {
    const next = change(id);
    isChanged ||= next !== id;
    return next === undefined ? [] : [next];
  };
  const mapKeys = <Value>(map: ReadonlyMap<string, Value>): Map<string, Value> =>
    new Map([...map].flatMap(([id, value]) => idsFor(id).map((next) => [next, value] as const)));
  let result = layout;
  for (const [name, view] of layout.views ?? []) {
    const groups = [...view.groups].flatMap(([id, group]) => {
      const members = group.members.flatMap(idsFor);
      return members.length > 0 ? [[id, { ...group, members }] as const] : [];
    });
    result = withArrangement(result, name, {
      ...view,
      positions: mapKeys(view.positions),
      hidden: new Set([...view.hidden].flatMap(idsFor)),
      collapsed: mapKeys(view.collapsed),
      groups: new Map(groups),
    });
  }
  return isChanged ? result : layout;
}

/** Whether an id is a block's address, or is made from it: an instance, what a call holds, a group in a box. */
export function isUnder(id: string, address: string): boolean {
  return id.startsWith(address) && /^($|[.[/])/.test(id.slice(address.length));
}

/** Follows a rename or a move of the block at `from`. What was left over under its new address goes. */
export function renameInViews(layout: Layout, from: string, to: string): Layout {
  return mapViewIds(layout, (id) =>
    isUnder(id, from) ? to + id.slice(from.length) : isUnder(id, to) ? undefined : id,
  );
}
