import { finishWith, sequence } from "../../edit/operations/apply";
import { type Operation, refuse } from "../../edit/operations/types";
import { canDisconnect, disconnect } from "../../edit/suggest/connect";
import { type Edge, edgesOf } from "../../terraform/graph/edges";
import type { Module } from "../../terraform/types";
import { counted, listed } from "../../terraform/wording";
import { isInnerId } from "../blocks/members";
import type { DiagramEdge } from "../blocks/types";

/** The references that an edge stands for. */
export function referencesOf(module: Module, { links }: DiagramEdge): Edge[] {
  return edgesOf(module).filter(({ from, to, reference }) =>
    links
      .map((link) => link.written ?? link)
      .some(
        (link) =>
          link.holder === from.id &&
          (link.throughLocal ? to.kind === "local" : link.target === to.id) &&
          link.path.join() === reference.path.join(),
      ),
  );
}

/** Whether each of its references is a whole value or list item. */
function canRemoveEdge(module: Module, edge: DiagramEdge): boolean {
  return (
    !edge.links.some(({ throughLocal, isShared }) => throughLocal || isShared) &&
    referencesOf(module, edge).every(canDisconnect)
  );
}

/** Nothing needs saying when the edge was one reference between the two cards that it joins. */
function noticeOf(edge: DiagramEdge, references: readonly Edge[]): string | undefined {
  if (
    references.length === 1 &&
    references.every(({ from, to }) => from.id === edge.from && to.id === edge.to)
  )
    return undefined;
  const addresses = (end: "from" | "to"): string =>
    listed([...new Set(references.map((reference) => reference[end].address))]);
  return `Removed ${counted(references.length, "reference")} to ${addresses("to")}, from ${addresses("from")}.`;
}

/** Removes the references that an edge stands for, those of folded blocks included. */
export function removeEdge(edge: DiagramEdge): Operation {
  return (context) => {
    if (edge.links.some(({ holder }) => isInnerId(holder)))
      return refuse("This reference is written in a called module. Open that module to remove it.");
    if (!canRemoveEdge(context.module, edge))
      return refuse("This reference is part of an expression. Edit the code to remove it.");
    const references = referencesOf(context.module, edge);
    // The last item of a list goes first, so that the paths of the others stay true.
    const steps = references.toReversed().map(
      ({ holder, reference }): Operation =>
        (now) =>
          disconnect({ holder: now.module.byId.get(holder.id) ?? holder, reference })(now),
    );
    return sequence(
      `Disconnect ${edge.label}`,
      ...steps,
      finishWith({ notice: noticeOf(edge, references) }),
    )(context);
  };
}
