/** Gestures in the picture that may change the code: moving, connecting and deleting. */
import type { ArchitectureNode, Box } from "../../cloud/architecture/model/types";
import { movedBy } from "../../diagram/architecture/moves";
import { centreOf, shifted } from "../../diagram/geometry/geometry";
import { arrange, type Change, forgetPositions } from "../../diagram/services/arrange";
import { isIn, placesAround, planServiceMove } from "../../diagram/services/move-service";
import { deleteServices } from "../../diagram/services/service-blocks";
import { blockAddressOf, type Model, sourceIn, sourcesAt } from "../../diagram/services/sources";
import { finishWith, sequence } from "../../edit/operations/apply";
import { deleteBlocks, describeBlocks } from "../../edit/operations/delete-blocks";
import type { Operation } from "../../edit/operations/types";
import type { Point } from "../../io/document";
import { toWindow, viewRect } from "../canvas/state/viewport";
import { run } from "../state/editing";
import { currentPreview } from "../state/preview";
import { selectedBlocks, useStore } from "../state/store";
import { notify } from "../ui/notices";
import { boxesAt, noteElement } from "../views/elements";
import { type Move, type PictureEditing, showElement } from "../views/picture-state";
import { removalsFromView, saveNote } from "./arranging";
import { connectNodes, deleteFlow } from "./connecting";
import {
  inspectedAddresses,
  returnToRoot,
  selectedElements,
  selectedFlows,
  selectInPicture,
} from "./selection";
import { chosenView } from "./state/chosen-view";
import { currentDrawing } from "./state/drawing";
import { currentModel } from "./state/model";

function nodeById({ architecture }: Model, id: string | undefined): ArchitectureNode | undefined {
  return architecture.nodes.find((node) => node.id === id);
}

/** The subnet or network at a point, and the network around it. */
export function placesAt(model: Model, point: Point | undefined): Box[] {
  const picture = currentDrawing()?.picture;
  const boxes = picture && point ? boxesAt(picture, point) : [];
  return placesAround(model, boxes.find(({ kind }) => kind === "subnet" || kind === "network")?.id);
}

interface MovePlans {
  readonly plans: readonly ReturnType<typeof planServiceMove>[];
  /** They are edits of the root, and not of a called module that is open. */
  readonly inRoot: boolean;
}

/** The edits for the nodes that a move takes into a subnet or network that they are not in. */
function plansFor({ ids, at }: Move): MovePlans {
  const [model, state, { preview, instance }] = [currentModel(), useStore.getState(), currentPreview()];
  const places = placesAt(model, at);
  const nodes = ids.flatMap((id) => nodeById(model, id) ?? []).filter((node) => !isIn(node, places, model));
  const sources = sourcesAt(
    model,
    [...nodes, ...places.slice(0, 1)].flatMap(({ instances }) => instances),
  );
  const inRoot = sources.some((source) => !sourceIn(instance, source));
  const open = inRoot ? preview.root : instance;
  const context = { ...state, module: state.project.module(open.dir) };
  return { plans: nodes.map((node) => planServiceMove(context, model, open, node, places)), inRoot };
}

function move(change: Move): void {
  const { ids, by, at } = change;
  const picture = currentDrawing()?.picture;
  if (!picture) return;
  const { plans, inRoot } = plansFor(change);
  if (plans.length > 0) {
    if (inRoot) returnToRoot();
    const edits = plans.map((plan): Operation => (plan.kind === "move" ? plan.operation : () => plan));
    run(sequence("Move", ...edits, arrange(chosenView(), "", forgetPositions(ids))));
    // The layout chooses its place in the new box.
    if (ids[0] !== undefined) showElement(ids[0]);
    return;
  }
  const moved: Change = (view) => ({
    ...movedBy(picture, view, ids, by),
    notes: view.notes.map((note) => (ids.includes(noteElement(note).id) ? shifted(note, by) : note)),
  });
  run(arrange(chosenView(), "Move", moved), { coalesce: at ? undefined : `nudge ${ids.join()}` });
}

export function connect(from: string, to: string, at = toWindow(centreOf(viewRect()))): void {
  const [start, end] = [from, to].map((id) => nodeById(currentModel(), id));
  // Only the selection's edges stand out, and the new one must not start out faint.
  if (start && end && selectedElements(currentModel()).some(({ id }) => id !== from && id !== to))
    selectInPicture([]);
  returnToRoot();
  if (start && end) connectNodes(start, end, at);
  else notify("Expand that group first, and connect to a service in it.", { tone: "warning" });
}

export const EDITING: PictureEditing = {
  onMove: move,
  dropBoxOf: (change) => {
    const plans = plansFor(change).plans.map((plan) => (plan.kind === "move" ? plan.box.id : undefined));
    return plans.includes(undefined) ? undefined : plans[0];
  },
  canConnect: (id) => {
    const model = currentDrawing()?.model;
    return model !== undefined && nodeById(model, id) !== undefined;
  },
  onConnect: connect,
  onNote: saveNote,
};

export function deleteSelection(): void {
  const [model, drawing] = [currentModel(), currentDrawing()];
  if (!drawing) return;
  const [elements, removals, flows] = [selectedElements(model), removalsFromView(), selectedFlows(drawing)];
  const [flow] = flows;
  if (flow && elements.length + removals.length === 0) {
    if (flows.length > 1) return notify("Choose one of these flows in the inspector, and delete that.");
    returnToRoot();
    return deleteFlow(flow);
  }
  const mains = new Set(
    sourcesAt(
      model,
      elements.flatMap(({ instances }) => instances),
    ).map(blockAddressOf),
  );
  const blocks = selectedBlocks();
  // With the form of a part or a call open, that block is what the user is looking at.
  if (inspectedAddresses().some((address) => !mains.has(address))) {
    if (blocks.length === 0)
      return notify("That block is in a called module. Edit it there to delete it.", { tone: "warning" });
    const notice = `Deleted ${describeBlocks(blocks)}.`;
    run(
      sequence(
        `Delete ${describeBlocks(blocks)}`,
        finishWith({ notice }),
        deleteBlocks(blocks.map(({ id }) => id)),
      ),
    );
    return;
  }
  const steps = [
    ...(removals.length > 0 ? [arrange(chosenView(), "", ...removals)] : []),
    ...(elements.length > 0 ? [deleteServices(model, currentPreview().instance, elements)] : []),
  ];
  if (steps.length > 0) run(sequence("Delete", ...steps));
  else notify("Expand this group, and delete the services in it.");
}
