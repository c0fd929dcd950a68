import type { Viewport } from "@xyflow/react";
import type { Diagram, NodeId, ViewOptions } from "../../../diagram/blocks/types";
import { boundsOf, type Rect } from "../../../diagram/geometry/geometry";
import {
  type Drawing,
  type DrawingInput,
  draw,
  extentOf,
  keepLayout,
  nodesToLayOut,
  placeRemaining,
} from "../../../diagram/view/drawing";
import { indexOf, type Scene } from "../../../diagram/scene/scene";
import { viewAtFirst } from "../../../diagram/view/expanded-at-first";
import { ModuleView, type ViewInputs } from "../../../diagram/view/module-view";
import { restoreView, saveView } from "../../../diagram/view/saved-view";
import { type Layout, layoutOf } from "../../../io/document";
import type { BlockId } from "../../../terraform/types";
import { iterationsOf } from "../../../terraform/preview/expansion";
import { inspect } from "../../inspector/panel/inspect";
import { hideCalledBlock } from "../../inspector/panel/view";
import { finishPending } from "../../state/editing";
import { currentPreview, type PreviewState, subscribeToPreview } from "../../state/preview";
import { isLargeModule, type State, useStore } from "../../state/store";
import { currentScene, EMPTY_CANVAS, useCanvasStore } from "../../state/canvas-store";
import { NO_INTERACTION, useInteraction } from "./interaction";
import { LayoutScheduler } from "./layout-scheduler";
import { runAtOnce, Steps } from "./steps";
import { readSavedView, writeSavedView } from "./saved-views";
import {
  bringIntoView,
  centreAtEditingSize,
  currentViewport,
  fit,
  focusCanvas,
  setViewport,
  unobscuredRect,
} from "./viewport";

/** In a large module, what a typed value changes in the drawing waits for a pause. */
const PAUSE_MS = 200;

export function currentLayout(): Layout {
  const { document, module } = useStore.getState();
  return layoutOf(document, module.dir);
}

function viewInputs(): ViewInputs {
  return { instance: currentPreview().instance, layout: currentLayout() };
}

function initialView(state: State): ModuleView {
  const { module, savedFiles } = state;
  const saved = readSavedView(module.dir);
  if (saved) return restoreView(state, currentLayout(), saved, currentPreview().instance);
  // A design that starts from nothing gets its settings written for it, and they would be in the way.
  const wasEmpty = [...savedFiles.values()].every((text) => text.trim() === "");
  const inputs = viewInputs();
  const options = viewAtFirst(module, inputs.instance);
  return new ModuleView(state, wasEmpty ? { ...options, settings: false } : options, inputs);
}

function rectsOf({ scene }: Drawing, ids: readonly BlockId[]): Rect[] {
  return ids.flatMap((id) => scene.rects.get(scene.diagram.shownAs.get(id) ?? "") ?? []);
}

/** Keeps the canvas's drawing and viewport in step with the app's store. */
class CanvasController {
  /** Both by module folder, so that a module looks as it did when the user comes back to it. */
  readonly #views = new Map<string, ModuleView>();
  readonly #viewports = new Map<string, Viewport>();
  readonly #scheduler = new LayoutScheduler();
  /** A change of the viewport that waits for the next complete drawing. */
  #afterDraw: ((drawing: Drawing) => void) | undefined;
  #selectingOnCanvas = false;
  /** What the view last read. */
  #read: { readonly preview: PreviewState; readonly layout: Layout } | undefined;
  /** The last state that the drawing has followed, and what has been selected or revealed since. */
  #followed: State | undefined;
  #wanted: { readonly ids: readonly BlockId[]; readonly bringIntoView: boolean } | undefined;
  readonly #catchUp = new Steps();
  #pause: ReturnType<typeof setTimeout> | undefined;

  /** How the user is looking at the open module. */
  get view(): ModuleView {
    this.#catchUp.finish();
    return this.#view;
  }

  get #view(): ModuleView {
    const state = useStore.getState();
    const view = this.#views.get(state.module.dir) ?? initialView(state);
    this.#views.set(state.module.dir, view);
    return view;
  }

  /** For a gesture that stores positions, and so must not go by a drawing that is behind. */
  get scene(): Scene | undefined {
    finishPending();
    this.#catchUp.finish();
    return currentScene();
  }

  /** The stored layout, as far as it applies to the present view. */
  get layoutInView(): Layout {
    return this.view.applicable(currentLayout());
  }

  get #layoutInView(): Layout {
    return this.#view.applicable(currentLayout());
  }

  /** Follows the store until the function that it returns is called. */
  start(): () => void {
    this.#onStoreChange(useStore.getState(), undefined);
    const unsubscribe = useStore.subscribe((state, previous) => this.#onStoreChange(state, previous));
    const stopReading = subscribeToPreview(
      () => !this.#catchUp.isUnderWay && this.#readPreview() && this.redraw(),
    );
    const stopInspecting = useInteraction.subscribe(
      ({ selectedInner }, before) => selectedInner !== before.selectedInner && this.#inspect(selectedInner),
    );
    return () => {
      useInteraction.setState({ selectedInner: undefined });
      stopInspecting();
      unsubscribe();
      stopReading();
      clearTimeout(this.#pause);
      this.#catchUp.cancel();
      this.#scheduler.cancel();
      useCanvasStore.setState(EMPTY_CANVAS);
    };
  }

  /** Brings the drawing up to date. It does nothing after an edit that changed only values, unless `force` is set. */
  redraw({ force = false } = {}): void {
    this.#catchUp.finish();
    runAtOnce(this.#redraw(force));
  }

  /** Calls back once the drawing has followed the edits so far. */
  whenCaughtUp(callback: () => void): void {
    this.#catchUp.afterwards(callback);
  }

  *#redraw(force: boolean): Generator<void, void> {
    const diagram = this.#view.diagram(useStore.getState().selection, currentLayout().collapsed);
    const { running } = this.#scheduler;
    if (running === diagram && !force) return;
    this.#scheduler.cancel();
    const input = this.#inputFor(diagram);
    const { previous, layout } = input;
    if (previous?.scene.diagram === diagram && previous.stored === layout.positions && !force && !running)
      return this.#runAfterDraw(previous);
    const nodes = nodesToLayOut(input);
    if (nodes.length === 0) return yield* this.#draw(diagram);
    // With no node where it was, as when an empty project takes a template, the viewport shows nothing in particular.
    if (previous && nodes.length === diagram.nodes.size) this.fitWhenDrawn();
    const onProgress = (share: number): void =>
      useCanvasStore.setState({ progress: { nodes: nodes.length, share } });
    this.#scheduler.start(diagram, nodes, {
      onProgress,
      onDone: (positions) => {
        // An edit that is being followed may have overtaken this layout, and will ask for another if it must.
        if (this.#catchUp.isUnderWay) return keepLayout(this.#inputFor(diagram), positions);
        keepLayout(this.#inputFor(diagram), positions);
        runAtOnce(this.#draw(diagram));
      },
    });
    onProgress(0);
  }

  /** Other options come with another layout, so the viewport is fitted to it. */
  changeOptions(change: Partial<ViewOptions>): void {
    this.view.options = { ...this.view.options, ...change };
    this.view.read(viewInputs());
    useCanvasStore.setState({ options: this.view.options });
    useInteraction.setState({ selectedNotes: [] });
    this.fitWhenDrawn();
    this.redraw();
  }

  fitWhenDrawn(): void {
    this.#afterDraw = (drawing) =>
      fit(() => extentOf(useCanvasStore.getState().drawing ?? drawing, this.#layoutInView));
  }

  centreWhenDrawn(id: BlockId): void {
    this.#afterDraw = (drawing) => rectsOf(drawing, [id]).forEach(centreAtEditingSize);
  }

  showWhenDrawn(ids: readonly BlockId[]): void {
    const earlier = this.#afterDraw;
    this.#afterDraw = (drawing) => {
      earlier?.(drawing);
      const rects = rectsOf(drawing, ids);
      if (rects.length > 0) bringIntoView(boundsOf(rects), extentOf(drawing, this.#layoutInView));
    };
  }

  /** Runs a change of the selection that the user made on the canvas, which the viewport must not follow. */
  withoutFollowing(change: () => void): void {
    this.#selectingOnCanvas = true;
    try {
      change();
    } finally {
      this.#selectingOnCanvas = false;
    }
  }

  #inspect(id: NodeId | undefined): void {
    const inner = this.view.structure.inner.get(id ?? "");
    if (!inner) return hideCalledBlock();
    const { module, address, position } = inner;
    inspect(module, address, iterationsOf(module.expansionOf(address))[position ?? 0]?.key);
  }

  /** Lets the view read the preview if that may have changed, and says whether its structure did. */
  #readPreview(): boolean {
    const [preview, layout, view] = [currentPreview(), currentLayout(), this.#view];
    if (this.#read?.preview === preview && this.#read.layout === layout) return false;
    this.#read = { preview, layout };
    const before = view.structure;
    view.read({ instance: preview.instance, layout });
    return view.structure !== before;
  }

  #readAfterPause(): void {
    this.#read = { preview: currentPreview(), layout: currentLayout() };
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      if (this.#catchUp.isUnderWay) return this.#readAfterPause();
      this.#read = undefined;
      if (this.#readPreview()) this.redraw();
    }, PAUSE_MS);
  }

  /** Schemas can put blocks in other boxes. Until the user has done anything, a new layout suits that best. */
  #onSchemasArrived({ history }: State): void {
    const before = this.#view.structure.parents;
    if (!this.#readPreview() || history.past || currentLayout().positions.size > 0) return;
    const { parents } = this.#view.structure;
    if ([...parents].some(([id, box]) => before.get(id) !== box)) this.#view.forgetPositions();
  }

  #inputFor(diagram: Diagram): DrawingInput {
    return {
      view: this.#view,
      diagram,
      layout: this.#layoutInView,
      previous: useCanvasStore.getState().drawing,
    };
  }

  *#draw(diagram: Diagram): Generator<void, void> {
    const input = this.#inputFor(diagram);
    placeRemaining(input, input.previous && unobscuredRect());
    yield;
    const drawing = draw(input);
    yield;
    indexOf(drawing.scene);
    yield;
    useCanvasStore.setState({ drawing, options: this.#view.options, progress: undefined });
    const { selectedInner } = useInteraction.getState();
    if (selectedInner && !drawing.structure.inner.has(selectedInner))
      useInteraction.setState({ selectedInner: undefined });
    // A call that expands or closes in a small module brings another layout with it.
    const isRearranged = input.previous && input.previous.automatic !== drawing.automatic;
    if (isRearranged && !this.#afterDraw && input.layout.positions.size === 0) this.fitWhenDrawn();
    this.#runAfterDraw(drawing);
    if (isLargeModule(useStore.getState())) setTimeout(() => this.#saveView(drawing));
    else this.#saveView(drawing);
  }

  #saveView(drawing: Drawing): void {
    const { diagram } = drawing.scene;
    if (useCanvasStore.getState().drawing === drawing && diagram.nodes.size > 0 && !this.#view.options.focus)
      writeSavedView(useStore.getState().module.dir, saveView(this.#view, diagram));
  }

  #runAfterDraw(drawing: Drawing): void {
    const callback = this.#afterDraw;
    this.#afterDraw = undefined;
    callback?.(drawing);
  }

  #onModuleOpened(state: State, previous: State | undefined): void {
    if (previous && useCanvasStore.getState().drawing)
      this.#viewports.set(previous.module.dir, currentViewport());
    if (state.opening !== previous?.opening) {
      this.#views.clear();
      this.#viewports.clear();
    }
    useCanvasStore.setState(EMPTY_CANVAS);
    if (previous) useInteraction.setState(NO_INTERACTION);
    const viewport = this.#viewports.get(state.module.dir);
    if (viewport) this.#afterDraw = () => setViewport(viewport);
    else this.fitWhenDrawn();
  }

  #onEdit(state: State): void {
    const { focus } = this.#view.options;
    const inAnotherBox = this.#view.update(state, viewInputs());
    if (focus && !this.#view.options.focus) this.fitWhenDrawn();
    // A block that changes box may go a long way.
    const selected = state.selection.filter((id) => inAnotherBox.has(id));
    if (selected.length > 0) this.showWhenDrawn(selected);
  }

  #onStoreChange(state: State, previous: State | undefined): void {
    const isOpened = state.opening !== previous?.opening || state.module.dir !== previous.module.dir;
    if (isOpened) {
      this.#catchUp.cancel();
      this.#wanted = undefined;
      this.#followed = previous;
      this.#onModuleOpened(state, previous);
    }
    const request = state.revealed === previous?.revealed ? undefined : state.revealed;
    const selected = state.selection === previous?.selection ? [] : state.selection;
    const ids = request?.blockId === undefined ? selected : [request.blockId];
    if (ids.length > 0) {
      useInteraction.setState({ selectedEdge: undefined, selectedInner: undefined });
      this.#wanted = { ids, bringIntoView: !this.#selectingOnCanvas && request?.origin !== "canvas" };
    }
    if (request?.focus === "canvas") focusCanvas();
    const isBehind = this.#catchUp.isUnderWay || state.document !== previous?.document;
    this.#catchUp.start(this.#follow(state));
    if (isOpened || !isBehind || !isLargeModule(state)) this.#catchUp.finish();
  }

  /** A newer state may cut this short at any `yield`, and then starts over, so each step can be repeated. */
  *#follow(state: State): Generator<void, void> {
    const previous = this.#followed;
    if (state.module !== previous?.module) this.#onEdit(state);
    const isTyping =
      state.module.dir === previous?.module.dir &&
      state.module !== previous.module &&
      state.document.layouts === previous.document.layouts;
    if (previous && state.schemas !== previous.schemas) this.#onSchemasArrived(state);
    else if (isTyping && isLargeModule(state)) this.#readAfterPause();
    else this.#readPreview();
    yield;
    if (this.#wanted) {
      this.#view.reveal(this.#wanted.ids, currentLayout().collapsed);
      if (this.#wanted.bringIntoView) this.showWhenDrawn(this.#wanted.ids);
    }
    // The keys act on the selection, so no edit may leave it out of sight, as a drop into a collapsed box would.
    if (
      state.document !== previous?.document &&
      this.#view.reveal(state.selection, currentLayout().collapsed)
    )
      this.showWhenDrawn(state.selection);
    [this.#followed, this.#wanted] = [state, undefined];
    yield;
    yield* this.#redraw(false);
  }
}

export const canvasController = new CanvasController();
