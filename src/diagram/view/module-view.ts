import { EMPTY_LAYOUT, type Layout } from "../../io/document";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { BlockId, ModuleInProject } from "../../terraform/types";
import { diagramOf } from "../blocks/diagram";
import { expandedStructure } from "../blocks/expanded-structure";
import { defaultView, layerOf, usesStoredPositions } from "../blocks/layers";
import { type Members, membersOf, sameMembers } from "../blocks/members";
import { ancestry, isHiddenUnlessRevealed } from "../blocks/nodes";
import { type Structure, structureOf } from "../blocks/structure";
import type { Diagram, ViewOptions } from "../blocks/types";
import { AutomaticPositions } from "../scene/positions";
import { expandedAtFirst } from "./expanded-at-first";

/** More new blocks than this in one edit came from outside, and not from a gesture. */
const MAX_ADDED_BY_A_GESTURE = 3;

/** Up to this many blocks, a module is laid out afresh when a call expands. In a larger one, the box makes room. */
const MAX_BLOCKS_TO_REARRANGE = 40;

/** What a view reads besides the module's text. */
export interface ViewInputs {
  readonly instance: ModuleInstance;
  readonly layout: Layout;
}

function sameSet<Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): boolean {
  return a.size === b.size && [...a].every((item) => b.has(item));
}

/** A diagram, and what it was made from. */
interface CachedDiagram {
  readonly structure: Structure;
  readonly options: ViewOptions;
  readonly revealed: ReadonlySet<BlockId>;
  readonly collapsed: ReadonlySet<string>;
  readonly diagram: Diagram;
}

/** How the user is looking at one module. It lasts while the project is open, and is no part of the document. */
export class ModuleView {
  options: ViewOptions;
  structure: Structure;
  /** Collapsed boxes that are open for now, to show something in them without changing the layout file. */
  readonly opened = new Set<string>();
  readonly #automaticPositions = new Map<string, AutomaticPositions>();
  #cached: CachedDiagram | undefined;

  /** The structure by syntax alone, and what the preview added to it. */
  #syntax: Structure;
  #members: Members | undefined;
  #atFirst: { readonly calls: string; readonly expanded: ReadonlySet<string> } | undefined;
  readonly #rearranges: boolean;

  constructor(scope: ModuleInProject, options: ViewOptions, inputs?: ViewInputs) {
    this.options = options;
    this.#syntax = structureOf(scope);
    this.structure = this.#syntax;
    const infrastructure = scope.module.blocks.filter((block) => layerOf(block) === "infrastructure");
    this.#rearranges = infrastructure.length <= MAX_BLOCKS_TO_REARRANGE;
    if (inputs) this.read(inputs);
  }

  /** Takes in what the preview says now. The structure stays the same object unless that changes what is drawn. */
  read({ instance, layout }: ViewInputs): void {
    const withAbsent = this.options.absent === true;
    const members = membersOf(this.#syntax, instance, {
      expanded: this.#expanded(instance, layout),
      withAbsent,
    });
    if (this.#members && this.structure.instance === instance && sameMembers(this.#members, members)) return;
    this.#members = members;
    this.structure = expandedStructure(this.#syntax, instance, members);
  }

  /** A module that was arranged with its calls closed opens as it was arranged. */
  #expanded(instance: ModuleInstance, { expanded, positions }: Layout): ReadonlySet<string> {
    if (this.options.byFile) return new Set();
    if (expanded || positions.size > 0 || !this.#rearranges) return expanded ?? new Set();
    const { module } = this.#syntax;
    // The choice is made again only when the calls change, so that typing a value never closes a box.
    const calls = module.blocks
      .filter(
        ({ kind, address }) => kind === "module" && "dir" in instance.context.calleeOf(module.dir, address),
      )
      .map(({ address }) => address)
      .join();
    if (this.#atFirst?.calls !== calls)
      this.#atFirst = { calls, expanded: expandedAtFirst(module, instance) };
    return this.#atFirst.expanded;
  }

  /** Takes in an edit of the module, and returns the blocks that it put in another box. */
  update(scope: ModuleInProject, inputs?: ViewInputs): Set<BlockId> {
    const before = this.structure;
    const syntax = structureOf(scope, this.#syntax);
    if (syntax === this.#syntax) return new Set();
    [this.#syntax, this.structure, this.#members] = [syntax, syntax, undefined];
    if (inputs) this.read(inputs);
    const { blocks } = scope.module;
    // A template or a paste may make a large module of an empty one.
    if (before.module.blocks.length === 0)
      this.options = { ...this.options, values: defaultView(scope.module).values };
    const focus = this.options.focus?.filter((id) => this.structure.blocks.byId.has(id));
    if (focus?.length === 0) this.options = { ...this.options, focus: undefined };
    // What was just added must not vanish into a layer or a card.
    const added = blocks.filter(
      (block) => !before.module.byId.has(block.id) && layerOf(block) !== "settings",
    );
    if (added.length <= MAX_ADDED_BY_A_GESTURE) this.keepShown(this.#withoutOwned(added.map(({ id }) => id)));
    const { parents } = this.structure;
    return new Set(blocks.map(({ id }) => id).filter((id) => parents.get(id) !== before.parents.get(id)));
  }

  /** A stored layout, as far as it applies with the present options. */
  applicable(layout: Layout): Layout {
    return this.usesStoredPositions ? layout : EMPTY_LAYOUT;
  }

  get usesStoredPositions(): boolean {
    return usesStoredPositions(this.options);
  }

  /** Each set of options has an automatic layout of its own. */
  get automatic(): AutomaticPositions {
    const { values, settings, absent = false, byFile, focus } = this.options;
    const calls = this.#rearranges ? [...this.structure.calls].filter(([, call]) => call.expanded) : [];
    const key = JSON.stringify([values, settings, absent, byFile, focus, calls.map(([id]) => id)]);
    const automatic = this.#automaticPositions.get(key) ?? new AutomaticPositions();
    this.#automaticPositions.set(key, automatic);
    return automatic;
  }

  forgetPositions(): void {
    this.#automaticPositions.clear();
  }

  /** Keeps blocks in sight from now on, whatever layer they are in or card they would fold into. */
  keepShown(ids: readonly BlockId[]): void {
    if (ids.every((id) => this.options.revealed.has(id))) return;
    this.options = { ...this.options, revealed: new Set([...this.options.revealed, ...ids]) };
  }

  /** An auxiliary block that comes along with its owner stays folded into it. */
  #withoutOwned(ids: readonly BlockId[]): BlockId[] {
    const all = new Set(ids);
    return ids.filter((id) => !all.has(this.structure.owners.get(id) ?? ""));
  }

  /**
   * Opens the collapsed boxes around some blocks, and leaves focus mode if it hides one of them. A box that is itself
   * among them stands for its contents, and stays collapsed. Says whether anything had to change.
   */
  reveal(ids: readonly BlockId[], collapsed: ReadonlySet<string>): boolean {
    const all = new Set(ids);
    const { nodes, shownAs } = this.diagram(ids, collapsed);
    const covered = ids.filter((id) => {
      const node = nodes.get(shownAs.get(id) ?? "");
      return !node || (node.shape === "collapsed" && !all.has(node.id));
    });
    if (covered.length === 0) return false;
    const open = (): Diagram => diagramOf(this.structure, { ...this.options, revealed: all }, new Set());
    let diagram = open();
    if (covered.some((id) => !diagram.shownAs.has(id))) {
      this.options = { ...this.options, focus: undefined };
      diagram = open();
    }
    for (const id of covered) {
      for (const box of ancestry(diagram.nodes, diagram.shownAs.get(id)).slice(1))
        if (collapsed.has(box.key)) this.opened.add(box.key);
    }
    return true;
  }

  /** The same object for as long as nothing that it shows has changed. What is selected is folded away only into a selected card. */
  diagram(selection: readonly BlockId[], stored: ReadonlySet<string>): Diagram {
    const { structure, options } = this;
    const revealed = new Set([
      ...options.revealed,
      ...this.#withoutOwned(selection).filter((id) => isHiddenUnlessRevealed(structure, options, id)),
    ]);
    const collapsed = new Set([...stored].filter((key) => !this.opened.has(key)));
    const last = this.#cached;
    if (
      last?.structure === structure &&
      last.options === options &&
      sameSet(last.revealed, revealed) &&
      sameSet(last.collapsed, collapsed)
    ) {
      return last.diagram;
    }
    const diagram = diagramOf(structure, { ...options, revealed }, collapsed);
    this.#cached = { structure, options, revealed, collapsed, diagram };
    return diagram;
  }
}
