import { transaction } from "../../edit/operations/apply";
import type { Operation } from "../../edit/operations/types";
import { type Layout, layoutOf, type Note } from "../../io/document";
import type { Diagram } from "../blocks/types";
import { positionsToStore } from "../scene/positions";
import type { Scene } from "../scene/scene";

export function changeLayout(label: string, change: (layout: Layout) => Partial<Layout>): Operation {
  return (context) => {
    const layout = layoutOf(context.document, context.module.dir);
    return transaction(label, { layout: { ...layout, ...change(layout) } });
  };
}

/** Until now the calls may have been expanded automatically, so all that are expanded are stored. */
export function setExpanded(
  { expanded = new Set() }: Diagram,
  keys: readonly string[],
  expand: boolean,
): Operation {
  return changeLayout(expand ? "Expand" : "Collapse", (layout) => {
    const before = [...(layout.expanded ?? expanded)];
    return {
      expanded: new Set(expand ? [...before, ...keys] : before.filter((key) => !keys.includes(key))),
    };
  });
}

/** Stored positions hold only with the calls that were expanded at the time, so those are stored with them. */
export function expandedToStore({ diagram }: Scene, stored: Layout["expanded"]): Pick<Layout, "expanded"> {
  return !stored && diagram.expanded?.size ? { expanded: diagram.expanded } : {};
}

export function setCollapsed(keys: readonly string[], collapse: boolean): Operation {
  const label = `${collapse ? "Collapse" : "Expand"} ${keys.length === 1 ? keys[0] : "boxes"}`;
  return changeLayout(label, ({ collapsed }) => ({
    collapsed: new Set(
      collapse ? [...collapsed, ...keys] : [...collapsed].filter((key) => !keys.includes(key)),
    ),
  }));
}

/** Forgets the stored positions, so that the automatic layout applies again. */
export function arrangeAutomatically(): Operation {
  return changeLayout("Arrange automatically", () => ({ positions: new Map() }));
}

export function freeNoteId(notes: readonly Note[]): string {
  const taken = new Set(notes.map(({ id }) => id));
  let number = notes.length + 1;
  while (taken.has(`note-${number}`)) number++;
  return `note-${number}`;
}

/** Adds a note, or replaces the one with its id. The cards' places are stored too, so that they stay beside it. */
export function setNote(scene: Scene, note: Note): Operation {
  return changeLayout("Edit note", ({ positions, notes, expanded }) => ({
    ...expandedToStore(scene, expanded),
    positions: positions.size > 0 ? positions : positionsToStore(scene, positions),
    notes: notes.some(({ id }) => id === note.id)
      ? notes.map((old) => (old.id === note.id ? note : old))
      : [...notes, note],
  }));
}

export function removeNotes(ids: readonly string[]): Operation {
  return changeLayout("Delete note", ({ notes }) => ({ notes: notes.filter(({ id }) => !ids.includes(id)) }));
}
