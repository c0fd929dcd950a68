import { pathText, valueAt } from "../../hcl/path";
import { expression } from "../../hcl/print";
import type { Edge } from "../../terraform/graph/edges";
import { sequence } from "../operations/apply";
import { appendItem, removeAt, setArgument } from "../operations/arguments";
import { type Operation, refuse } from "../operations/types";
import type { Proposal } from "./proposals";

export function connect({ holder, target, path, code, mode }: Proposal): Operation {
  const write = mode === "append" ? appendItem : setArgument;
  return sequence(`Connect ${holder.address} to ${target.address}`, write(holder.id, path, expression(code)));
}

/** Whether an edge is a whole value or list item. If not, show its code instead of removing it. */
export function canDisconnect({ holder, reference }: Pick<Edge, "holder" | "reference">): boolean {
  return reference.whole && holder.kind !== "local";
}

/** Removes the value that an edge stands for, and the list around it if that was its only item. */
export function disconnect(edge: Pick<Edge, "holder" | "reference">): Operation {
  const { holder, reference } = edge;
  const { path } = reference;
  if (!canDisconnect(edge))
    return () =>
      refuse(`This reference is part of the expression in ${pathText(path)}. Edit that code to remove it.`);
  const around = valueAt(holder.body, path.slice(0, -1));
  const isOnlyItem =
    around?.kind === "tuple" &&
    around.items.length === 1 &&
    !holder.segment.comments.some(({ start }) => start > around.start && start < around.end);
  return sequence(
    `Disconnect ${holder.address} from ${reference.address}`,
    removeAt(holder.id, isOnlyItem ? path.slice(0, -1) : path),
  );
}
