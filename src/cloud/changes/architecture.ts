/** A comparison in terms of the architecture: what happens to each node and box, and which flows come and go. */
import { memoize, pushTo } from "../../terraform/cache";
import { blockText, isPlaceholder } from "../../terraform/changes/addresses";
import type { Change, Comparison } from "../../terraform/changes/types";
import { isChanged, isWorstUncertain, kindOf } from "../../terraform/changes/wording";
import type { Contents } from "../../terraform/preview/contents";
import { architectureOf } from "../architecture/architecture";
import {
  type Architecture,
  type ArchitectureNode,
  type Box,
  type Flow,
  INTERNET,
} from "../architecture/model/types";
import { iconOf } from "../icon";
import { flowSentence } from "./flow-sentences";

type Status = "create" | "update" | "replace" | "delete" | "move";

interface Mark {
  readonly status: Status;
  /** The status is only the worst that may happen. */
  readonly uncertain?: boolean;
}

export interface FlowChange {
  readonly status: "create" | "update" | "delete";
  /** As it is in `ArchitectureChanges.architecture`. */
  readonly flow: Flow;
  /** "The internet now reaches the RDS database main on 5432." */
  readonly sentence: string;
}

export interface ArchitectureChanges {
  /** The architecture after the change, with the nodes, boxes and flows that are gone. */
  readonly architecture: Architecture;
  /** By the id of a node, a box or a flow. What stays as it is has none. */
  readonly marks: ReadonlyMap<string, Mark>;
  /** Those from the internet first. Mere references are left out. */
  readonly flows: readonly FlowChange[];
}

type Element = ArchitectureNode | Box;

const NOTHING: Architecture = { boxes: [], nodes: [], flows: [] };

const isWrite = ({ action }: Change): boolean => ["create", "update", "replace", "delete"].includes(action);

/** An element is created or destroyed only if all its instances are. One that loses some of them counts as replaced. */
function statusOf(
  own: readonly (Change | undefined)[],
  parts: readonly (Change | undefined)[],
): Status | undefined {
  const kinds = own.map((change) => (change ? kindOf(change) : "none"));
  const all = (...wanted: string[]): boolean =>
    kinds.length > 0 && kinds.every((kind) => wanted.includes(kind));
  if (all("create")) return "create";
  if (all("delete")) return "delete";
  if (kinds.includes("replace") || kinds.includes("delete")) return "replace";
  const changed = [...own, ...parts].flatMap((change) => (change && isChanged(change) ? change : []));
  if (changed.some(isWrite)) return "update";
  return changed.some(({ action }) => action !== "read") ? "move" : undefined;
}

/** For what a plan or a state has and the code doesn't: one plain node for each block. */
function nodesOutsideCode(changes: readonly Change[]): ArchitectureNode[] {
  const byBlock = new Map<string, Change[]>();
  for (const change of changes) pushTo(byBlock, blockText(change.steps), change);
  return [...byBlock].map(([address, all]) => {
    const { type, steps } = all[0] as Change;
    return {
      id: `outside:${address}`,
      kind: "other",
      name: steps.at(-1)?.address.split(".").at(-1) ?? address,
      title: type,
      facts: "",
      icon: iconOf("resource", type),
      parent: undefined,
      count: isPlaceholder(steps) ? undefined : all.length,
      subnets: [],
      instances: all.map((change) => change.address),
      parts: [],
    };
  });
}

function elementsOf({ boxes, nodes }: Architecture): Element[] {
  return [...boxes, ...nodes];
}

class Merger {
  private readonly byAddress = new Map<string, Change>();
  private readonly byOldAddress = new Map<string, Change>();
  /** For each element from before, the ids that it goes on as. */
  private readonly successors = new Map<string, string[]>();
  private readonly predecessors = new Map<string, Element[]>();
  readonly marks = new Map<string, Mark>();

  constructor(
    private readonly before: Architecture,
    private readonly after: Architecture,
    private readonly changes: readonly Change[],
  ) {
    for (const change of changes.filter(({ deposed }) => !deposed)) {
      this.byAddress.set(change.address, change);
      this.byOldAddress.set(change.previousAddress ?? change.address, change);
    }
    const current = elementsOf(after);
    const ids = new Set(current.map(({ id }) => id));
    const holders = new Map(
      current.flatMap(({ id, instances }) => instances.map((address) => [address, id] as const)),
    );
    for (const element of elementsOf(before)) {
      const found = element.instances.flatMap(
        (address) => holders.get(this.byOldAddress.get(address)?.address ?? address) ?? [],
      );
      const next = found.length > 0 ? [...new Set(found)] : ids.has(element.id) ? [element.id] : [];
      if (next.length > 0) this.successors.set(element.id, next);
      for (const id of next) pushTo(this.predecessors, id, element);
    }
  }

  private idsOf(id: string): string[] {
    return this.successors.get(id) ?? [id];
  }

  private ghosts<Item extends Element>(elements: readonly Item[]): Item[] {
    return elements.flatMap((element) => {
      if (this.successors.has(element.id)) return [];
      const parent = element.parent === undefined ? undefined : this.idsOf(element.parent)[0];
      const subnets = "subnets" in element && { subnets: element.subnets.flatMap((id) => this.idsOf(id)) };
      return { ...element, parent, ...subnets };
    });
  }

  private mark(element: Element, olds: readonly Element[], isGhost: boolean): void {
    const changesOf = (list: "instances" | "parts"): (Change | undefined)[] => [
      ...(isGhost ? [] : element[list].map((address) => this.byAddress.get(address))),
      ...olds.flatMap((old) => old[list].flatMap((address) => this.byOldAddress.get(address) ?? [])),
    ];
    const [own, parts] = [changesOf("instances"), element.instances.length > 0 ? changesOf("parts") : []];
    const status = statusOf(own, parts);
    if (!status) return;
    // Whatever happens to a part updates the element, so any sure change makes that sure.
    const uncertain =
      status === "update"
        ? [...own, ...parts].every((change) => !change || change.uncertain || !isWrite(change))
        : isWorstUncertain(own.filter((change) => change !== undefined));
    this.marks.set(element.id, { status, uncertain });
  }

  elements(): Pick<Architecture, "boxes" | "nodes"> {
    const [boxes, nodes] = [this.ghosts(this.before.boxes), this.ghosts(this.before.nodes)];
    const shown = new Set(
      [this.before, this.after]
        .flatMap(elementsOf)
        .flatMap(({ instances, parts }) => [...instances, ...parts]),
    );
    const outside = nodesOutsideCode(
      this.changes.filter(
        (change) =>
          change.mode === "managed" &&
          isChanged(change) &&
          !shown.has(change.address) &&
          !shown.has(change.previousAddress ?? ""),
      ),
    );
    for (const element of [...elementsOf(this.after), ...outside])
      this.mark(element, this.predecessors.get(element.id) ?? [], false);
    for (const element of [...boxes, ...nodes]) this.mark(element, [element], true);
    return { boxes: [...this.after.boxes, ...boxes], nodes: [...this.after.nodes, ...nodes, ...outside] };
  }

  /** Whether a flow that the code no longer has goes only with things that may not be destroyed. */
  private mayStay({ from, to, causes }: Flow): boolean {
    const ends = [from, to]
      .flatMap((id) => this.marks.get(id) ?? [])
      .filter(({ status }) => status === "delete");
    const gone = causes
      .flatMap((address) => this.byOldAddress.get(address) ?? [])
      .filter(({ action }) => action === "delete");
    return ends.length + gone.length > 0 && [...ends, ...gone].every(({ uncertain }) => uncertain);
  }

  /** Each flow after the change with the one that it was, and then those that are gone. */
  flows(): { flow: Flow; old?: Flow | undefined; gone?: boolean; mayStay?: boolean }[] {
    const keyOf = ({ kind, from, to }: Pick<Flow, "kind" | "from" | "to">): string =>
      `${kind}:${from}->${to}`;
    const olds = new Map<string, Flow>();
    const current = new Set(this.after.flows.map(keyOf));
    const gone = new Map<string, { flow: Flow; mayStay: boolean }>();
    for (const flow of this.before.flows) {
      const moved = this.idsOf(flow.from).flatMap((from) =>
        this.idsOf(flow.to).map((to) => ({ ...flow, from, to })),
      );
      for (const each of moved) olds.set(keyOf(each), flow);
      const [first] = moved;
      if (!first || first.from === first.to || moved.some((each) => current.has(keyOf(each)))) continue;
      const [id, mayStay] = [keyOf(first), this.mayStay(first)];
      gone.set(id, { flow: { ...first, id, uncertain: flow.uncertain || mayStay }, mayStay });
    }
    return [
      ...this.after.flows.map((flow) => ({ flow, old: olds.get(keyOf(flow)) })),
      ...[...gone.values()].map((each) => ({ ...each, gone: true })),
    ];
  }
}

function merged(comparison: Comparison, code: Contents | undefined): ArchitectureChanges {
  const { before, changes } = comparison;
  const merger = new Merger(
    before ? architectureOf(before) : NOTHING,
    code ? architectureOf(code) : NOTHING,
    changes,
  );
  const elements = merger.elements();
  const all = merger.flows();
  const byId = new Map([...elements.boxes, ...elements.nodes].map((element) => [element.id, element]));
  const flows: FlowChange[] = [];
  // A plan or a state doesn't give the flows from before.
  for (const { flow, old, gone, mayStay } of before ? all : []) {
    const status = gone ? "delete" : !old ? "create" : old.label === flow.label ? undefined : "update";
    if (status) merger.marks.set(flow.id, { status });
    if (status && flow.kind !== "reference")
      flows.push({ status, flow, sentence: flowSentence(status, flow, old, byId, mayStay) });
  }
  const rank = ({ flow, status }: FlowChange): number =>
    Number(status === "delete") * 2 + Number(flow.from !== INTERNET);
  return {
    architecture: { ...elements, flows: all.map(({ flow }) => flow) },
    marks: merger.marks,
    flows: flows.sort((a, b) => rank(a) - rank(b)),
  };
}

const ofForecast = memoize((comparison: Comparison) => merged(comparison, comparison.after));

/** A real plan holds no code, so `code` gives the architecture to show it on. */
export function architectureChanges(comparison: Comparison, code?: Contents): ArchitectureChanges {
  return comparison.after ? ofForecast(comparison) : merged(comparison, code);
}
