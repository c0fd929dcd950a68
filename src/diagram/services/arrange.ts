/** Changes to the saved views of the architecture. Each is one step to undo, and changes no code. */
import { transaction } from "../../edit/operations/apply";
import { FETCHED } from "../../edit/operations/rewrite";
import { type Operation, refuse } from "../../edit/operations/types";
import { arrangementOf, DEFAULT_VIEW, withArrangement } from "../../io/arrangement";
import { type Arrangement, type Layout, layoutOf, type Note } from "../../io/document";

const MAX_NAME_LENGTH = 60;

/** A root module, and the name of one of its views. */
export interface ViewTarget {
  readonly root: string;
  readonly name: string;
}

export type Change = (arrangement: Arrangement) => Arrangement;

function changeViews(root: string, label: string, change: (layout: Layout) => Layout): Operation {
  return ({ document, project }) =>
    project.module(root).readOnly
      ? FETCHED
      : transaction(label, { layout: change(layoutOf(document, root)), layoutDir: root });
}

export function arrange({ root, name }: ViewTarget, label: string, ...changes: readonly Change[]): Operation {
  return changeViews(root, label, (layout) =>
    withArrangement(
      layout,
      name,
      changes.reduce((view, change) => change(view), arrangementOf(layout, name)),
    ),
  );
}

export function setHidden(ids: readonly string[], hide: boolean): Change {
  return (view) => ({
    ...view,
    hidden: new Set(hide ? [...view.hidden, ...ids] : [...view.hidden].filter((id) => !ids.includes(id))),
  });
}

export function setCollapsed(ids: readonly string[], collapse: boolean): Change {
  return (view) => ({
    ...view,
    collapsed: new Map([...view.collapsed, ...ids.map((id) => [id, collapse] as const)]),
  });
}

export function forgetPositions(ids?: readonly string[]): Change {
  return (view) => ({
    ...view,
    positions: new Map([...view.positions].filter(([id]) => ids && !ids.includes(id))),
  });
}

/** A note without text is removed. */
export function setNote(note: Note): Change {
  return (view) => {
    const notes = view.notes.some(({ id }) => id === note.id) ? view.notes : [...view.notes, note];
    const changed = notes.map((old) => (old.id === note.id ? note : old));
    return { ...view, notes: changed.filter(({ id, text }) => id !== note.id || text.trim() !== "") };
  };
}

/** A group with members in several boxes is drawn once in each, as `group-1/BOX`. */
export function groupIdOf({ groups }: Arrangement, id: string): string | undefined {
  const [own = ""] = id.split("/");
  return groups.has(own) ? own : undefined;
}

export function freeGroupId({ groups }: Arrangement): string {
  let number = 1;
  while (groups.has(`group-${number}`)) number++;
  return `group-${number}`;
}

/** Takes nodes out of their groups. A group that is left empty goes, with its place. */
export function leaveGroups(ids: readonly string[]): Change {
  return (view) => {
    const groups = new Map(
      [...view.groups].flatMap(([id, group]) => {
        const members = group.members.filter((member) => !ids.includes(member));
        return members.length > 0 ? [[id, { ...group, members }] as const] : [];
      }),
    );
    const stays = (id: string): boolean =>
      groupIdOf(view, id) === undefined || groupIdOf({ ...view, groups }, id) !== undefined;
    // A position counts from the box that a node is in, so it means nothing in another.
    const left = [...view.groups.values()].flatMap(({ members }) =>
      members.filter((member) => ids.includes(member)),
    );
    return {
      ...view,
      groups,
      positions: new Map([...view.positions].filter(([id]) => stays(id) && !left.includes(id))),
      collapsed: new Map([...view.collapsed].filter(([id]) => stays(id))),
      hidden: new Set([...view.hidden].filter(stays)),
    };
  };
}

/** Makes or renames a group, and adds members to it. Each node is in one group at most. */
export function setGroup(id: string, name: string, added: readonly string[] = []): Change {
  return (before) => {
    const own = before.groups.get(id)?.members ?? [];
    const fresh = added.filter((member) => !own.includes(member));
    const view = forgetPositions(fresh)(leaveGroups(fresh)(before));
    return { ...view, groups: new Map(view.groups).set(id, { name, members: [...own, ...fresh] }) };
  };
}

/** The default view comes first, whether or not it is stored. */
export function viewNames({ views }: Layout): string[] {
  return [DEFAULT_VIEW, ...[...(views?.keys() ?? [])].filter((name) => name !== DEFAULT_VIEW).sort()];
}

export function whyNotViewName(layout: Layout, name: string, previous?: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return `A name can have at most ${MAX_NAME_LENGTH} characters.`;
  const clash = viewNames(layout).find(
    (other) => other !== previous && other.toLowerCase() === name.toLowerCase(),
  );
  return clash && `There is already a view named ${clash}.`;
}

export function saveViewAs(root: string, name: string, view: Arrangement): Operation {
  return (context) => {
    const problem = whyNotViewName(layoutOf(context.document, root), name);
    if (problem) return refuse(problem);
    return changeViews(root, `Save the view ${name}`, (layout) => withArrangement(layout, name, view))(
      context,
    );
  };
}

export function renameView({ root, name }: ViewTarget, next: string): Operation {
  return (context) => {
    const problem = whyNotViewName(layoutOf(context.document, root), next, name);
    if (problem) return refuse(problem);
    return changeViews(root, `Rename the view ${name}`, (layout) =>
      withArrangement(withArrangement(layout, name, undefined), next, arrangementOf(layout, name)),
    )(context);
  };
}

export function deleteView({ root, name }: ViewTarget): Operation {
  return changeViews(root, `Delete the view ${name}`, (layout) => withArrangement(layout, name, undefined));
}
