import type { Viewport } from "@xyflow/react";
import { Arrangement } from "../scene/positions";
import { diagramOf } from "../blocks/diagram";
import { defaultView, usesStoredPositions } from "../blocks/layers";
import { ancestry, isTuckedAway } from "../blocks/nodes";
import { type Structure, structureOf } from "../blocks/structure";
import type { Diagram, DiagramView } from "../blocks/types";
import type { BlockId } from "../../terraform/types";
import type { State } from "../../app/state/store";

function sameMembers<Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): boolean {
  return a.size === b.size && [...a].every((item) => b.has(item));
}

interface Built {
  readonly structure: Structure;
  readonly view: DiagramView;
  readonly revealed: ReadonlySet<BlockId>;
  readonly collapsed: ReadonlySet<string>;
  readonly diagram: Diagram;
}

/** How the user is looking at one module. It lasts while the project is open, and none of it is stored. */
export class Session {
  view: DiagramView;
  structure: Structure;
  viewport: Viewport | undefined;
  /** Collapsed boxes that are open for now, to show something in them without changing the layout file. */
  readonly opened = new Set<string>();
  readonly #arrangements = new Map<string, Arrangement>();
  #built: Built | undefined;

  constructor(state: State) {
    const view = defaultView(state.module);
    // A design that starts from nothing gets its settings written for it, and they would be in the way.
    const wasEmpty = [...state.savedFiles.values()].every((text) => text.trim() === "");
    this.view = wasEmpty ? { ...view, settings: false } : view;
    this.structure = structureOf(state);
  }

  get usesStoredPositions(): boolean {
    return usesStoredPositions(this.view);
  }

  /** Each way of looking has an automatic layout of its own. */
  get arrangement(): Arrangement {
    const { values, settings, byFile, focus } = this.view;
    const key = JSON.stringify([values, settings, byFile, focus]);
    const arrangement = this.#arrangements.get(key) ?? new Arrangement();
    this.#arrangements.set(key, arrangement);
    return arrangement;
  }

  forgetPositions(): void {
    this.#arrangements.clear();
  }

  /** Keeps blocks in sight from now on, whatever layer they are in or card they would fold into. */
  keepShown(ids: readonly BlockId[]): void {
    if (ids.every((id) => this.view.revealed.has(id))) return;
    this.view = { ...this.view, revealed: new Set([...this.view.revealed, ...ids]) };
  }

  /** Opens the collapsed boxes around some blocks, and leaves focus mode if it hides one of them. */
  uncover(ids: readonly BlockId[], collapsed: ReadonlySet<string>): void {
    const covered = (diagram: Diagram): BlockId[] =>
      ids.filter(
        (id) =>
          !diagram.shownAs.has(id) || diagram.nodes.get(diagram.shownAs.get(id) ?? "")?.shape === "collapsed",
      );
    if (covered(this.diagram(ids, collapsed)).length === 0) return;
    const open = (): Diagram =>
      diagramOf(this.structure, { ...this.view, revealed: new Set(ids) }, new Set());
    let diagram = open();
    if (ids.some((id) => !diagram.shownAs.has(id))) {
      this.view = { ...this.view, focus: undefined };
      diagram = open();
    }
    for (const id of ids) {
      for (const box of ancestry(diagram.nodes, diagram.shownAs.get(id)).slice(1))
        if (collapsed.has(box.key)) this.opened.add(box.key);
    }
  }

  /** The same object for as long as nothing that it shows has changed. What is selected is never folded away. */
  diagram(selection: readonly BlockId[], stored: ReadonlySet<string>): Diagram {
    const { structure, view } = this;
    const revealed = new Set([
      ...view.revealed,
      ...selection.filter((id) => isTuckedAway(structure, view, id)),
    ]);
    const collapsed = new Set([...stored].filter((key) => !this.opened.has(key)));
    const last = this.#built;
    if (
      last?.structure === structure &&
      last.view === view &&
      sameMembers(last.revealed, revealed) &&
      sameMembers(last.collapsed, collapsed)
    ) {
      return last.diagram;
    }
    const diagram = diagramOf(structure, { ...view, revealed }, collapsed);
    this.#built = { structure, view, revealed, collapsed, diagram };
    return diagram;
  }
}
