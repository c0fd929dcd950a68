/** What is selected in the picture, kept in step with the block whose form the inspector shows. */
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { Flow } from "../../cloud/architecture/model/types";
import {
  blockAddressOf,
  type Element,
  elementsById,
  holdersOf,
  type Model,
  type Source,
  sourcesAt,
  sourcesOf,
} from "../../diagram/services/sources";
import { fullAddress } from "../../terraform/preview/addresses";
import { followCalls } from "../../terraform/preview/read";
import { inspect } from "../inspector/panel/inspect";
import { hideCalledBlock, useInspector } from "../inspector/panel/view";
import { openModule, reveal, select } from "../state/navigation";
import { currentPreview } from "../state/preview";
import { rootDirOf, selectedBlocks, type State, useStore } from "../state/store";
import { elementsOf, shownAs } from "../views/elements";
import { showElement } from "../views/picture-state";
import { setRevealed, useChosenView } from "./state/chosen-view";
import { currentDrawing, type Drawing, useDrawing } from "./state/drawing";
import { currentModel } from "./state/model";

/** The ids of things in the picture, or inside its collapsed boxes. */
export const useSelection = create<{ readonly ids: readonly string[] }>(() => ({ ids: [] }));

let isSelectingHere = false;
/** A block that was selected elsewhere, and should come into view once the model has it. */
let isWanted = false;

function selectingHere(change: () => void): void {
  isSelectingHere = true;
  isWanted = false;
  try {
    change();
  } finally {
    isSelectingHere = false;
  }
}

function setIds(ids: readonly string[]): void {
  if (!shallow(ids, useSelection.getState().ids)) useSelection.setState({ ids });
}

/** The picture is always the root's, though a called module may be open for editing. */
export function returnToRoot(): void {
  const state = useStore.getState();
  if (state.trail.length > 0) selectingHere(() => openModule(rootDirOf(state)));
}

export function selectedElements(model: Model, ids = useSelection.getState().ids): Element[] {
  return ids.flatMap((id) => elementsById(model.architecture).get(id) ?? []);
}

/** An edge to a collapsed box draws several flows. */
export function selectedFlows({ model, picture }: Drawing, ids = useSelection.getState().ids): Flow[] {
  const drawn = new Set(
    ids.flatMap((id) => {
      const element = elementsOf(picture).get(id);
      return element?.kind === "edge" ? element.edge.members : [id];
    }),
  );
  return model.architecture.flows.filter(({ id }) => drawn.has(id));
}

/** The blocks whose form is shown, each as `blockAddressOf` gives it. */
export function inspectedAddresses(): string[] {
  const { preview, instance } = currentPreview();
  const { calledBlock } = useInspector.getState();
  const holder = calledBlock && followCalls(preview.root, calledBlock.calls);
  if (holder) return [fullAddress(holder, calledBlock.address)];
  return selectedBlocks().map(({ address }) => fullAddress(instance, address));
}

/** Shows a block's form, and leaves the picture's selection as it is. `address` is an instance's or a call's. */
export function showForm(address: string): void {
  const source = sourcesOf(currentModel().contents).get(address);
  if (!source) return;
  if (source.module !== currentPreview().instance) returnToRoot();
  selectingHere(() => {
    inspect(source.module, source.block.address, source.key);
    if (source.module === currentPreview().instance)
      reveal({ blockId: source.block.address, origin: "canvas" });
  });
}

/** The address of the block that a node or box is. A module's box is its call. */
export function mainAddressOf(model: Model, id: string): string | undefined {
  const element = elementsById(model.architecture).get(id);
  const call = id.replace(/\/$/, "");
  return element ? element.instances[0] : sourcesOf(model.contents).has(call) ? call : undefined;
}

export function selectInPicture(ids: readonly string[]): void {
  const model = currentModel();
  const addresses = ids.flatMap((id) => mainAddressOf(model, id) ?? []);
  const [only] = ids.length === 1 ? addresses : [];
  setIds(ids);
  if (only !== undefined && sourcesOf(model.contents).has(only)) return showForm(only);
  returnToRoot();
  selectingHere(() => {
    hideCalledBlock();
    select([]);
  });
}

/** Shows a node that is hidden, and opens the collapsed boxes around it, without storing either. */
export function uncover(id: string): void {
  const drawing = currentDrawing();
  if (!drawing) return;
  const elements = elementsById(drawing.model.architecture);
  const around: string[] = [];
  for (let at: string | undefined = id; at !== undefined; at = elements.get(at)?.parent) around.push(at);
  setRevealed(
    around.filter((each) => drawing.arrangement.hidden.has(each)),
    true,
  );
  for (;;) {
    const picture = currentDrawing()?.picture;
    const holder = picture && shownAs(picture, id);
    if (holder?.kind !== "node" || holder.id === id || useChosenView.getState().revealed.has(holder.id))
      return;
    setRevealed([holder.id], true);
  }
}

/** The blocks that the details of the selection list. */
function listedSources(drawing: Drawing): Source[] {
  const { model } = drawing;
  return sourcesAt(model, [
    ...useSelection.getState().ids.flatMap((id) => mainAddressOf(model, id) ?? []),
    ...selectedElements(model).flatMap(({ instances, parts }) => [...instances, ...parts]),
    ...selectedFlows(drawing).flatMap(({ causes }) => causes),
  ]);
}

/** Selects what holds the inspected blocks, unless the selection lists them already. */
function followInspector(): void {
  const drawing = currentDrawing();
  if (!drawing || isSelectingHere) return;
  const { model, picture } = drawing;
  const addresses = inspectedAddresses();
  const holders = [...new Set(addresses.flatMap((address) => holdersOf(model).get(address) ?? []))];
  const listed = new Set(listedSources(drawing).map(blockAddressOf));
  const isListed = (address: string): boolean =>
    listed.has(address) ||
    selectedElements(model).some((each) => holdersOf(model).get(address)?.includes(each));
  if (addresses.every(isListed)) {
    const exists = (id: string): boolean => shownAs(picture, id) !== undefined;
    setIds(useSelection.getState().ids.filter(exists));
  } else setIds(holders.map(({ id }) => id));
  const [first] = isWanted ? selectedElements(model) : [];
  if (!first) return;
  isWanted = false;
  uncover(first.id);
  showElement(first.id);
}

function onStoreChange(state: State, before: State): void {
  if (isSelectingHere) return;
  // An undo may open another module, which has no form for what was selected.
  if (state.opening !== before.opening || state.module.dir !== before.module.dir) setIds([]);
  const request = state.revealed === before.revealed ? undefined : state.revealed;
  if (state.selection === before.selection && !request) return;
  // The cursor in the code selects as it moves, which should unfold nothing.
  isWanted =
    state.selection.length > 0 &&
    request?.origin !== "code" &&
    !document.activeElement?.closest(".monaco-editor");
  // After an edit the model is behind, and its update does this.
  if (state.project === before.project) followInspector();
}

export function followSelection(): () => void {
  const stops = [useStore.subscribe(onStoreChange), useDrawing.subscribe(followInspector)];
  return () => {
    for (const stop of stops) stop();
    setIds([]);
    hideCalledBlock();
  };
}
