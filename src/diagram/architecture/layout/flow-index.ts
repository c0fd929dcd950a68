/** What the layout asks about the edges: which meet a node, how far along the flow it is, and where traffic comes in. */
import { groupBy } from "../../../cloud/architecture/model/group-by";
import { pushTo } from "../../../terraform/cache";
import type { ContentEdge } from "../model/types";
import { anchorOf, type Block, blocksIn, idOf } from "./blocks";
import { WEIGHTS } from "./costs";

/** The depth of what has no flows, which goes last. */
export const NO_DEPTH = 1e6;

/** The number of steps from the start of the flow to each node. A cycle is entered where it was first reached. */
function depthsOf(edges: readonly ContentEdge[]): Map<string, number> {
  const flows = edges.filter(({ kind }) => kind !== "reference");
  const leaving = groupBy(flows, ({ from }) => from);
  const waiting = new Map([...groupBy(flows, ({ to }) => to)].map(([id, all]) => [id, all.length]));
  const depths = new Map([...leaving.keys()].filter((id) => !waiting.has(id)).map((id) => [id, 0]));
  const done = new Set<string>();
  const visit = (start: string): void => {
    const queue = done.has(start) ? [] : [start];
    for (const id of queue) {
      done.add(id);
      for (const { to } of leaving.get(id) ?? []) {
        if (done.has(to)) continue;
        depths.set(to, Math.max(depths.get(to) ?? 0, (depths.get(id) ?? 0) + 1));
        waiting.set(to, (waiting.get(to) ?? 0) - 1);
        if (waiting.get(to) === 0) queue.push(to);
      }
    }
  };
  for (const id of Array.from(depths.keys())) visit(id);
  for (const id of depths.keys()) visit(id);
  for (const id of leaving.keys()) visit(id);
  return depths;
}

export class FlowIndex {
  readonly #edgesAt = new Map<string | undefined, ContentEdge[]>();
  readonly #depths: ReadonlyMap<string | undefined, number>;

  constructor(edges: readonly ContentEdge[]) {
    for (const edge of edges.toSorted((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]))
      for (const id of [edge.from, edge.to]) pushTo(this.#edgesAt, id, edge);
    this.#depths = depthsOf(edges);
  }

  /** The most important come first. */
  edgesAt(id: string | undefined): readonly ContentEdge[] {
    return this.#edgesAt.get(id) ?? [];
  }

  depthOf(id: string | undefined): number {
    return this.#depths.get(id) ?? NO_DEPTH;
  }

  depthIn(block: Block): number {
    return blocksIn(block).reduce((least, each) => Math.min(least, this.depthOf(idOf(each))), NO_DEPTH);
  }

  /** The middles of the nodes in `block` that get traffic from something that is not `inside`. */
  entriesOf(
    block: Block,
    inside: { has(id: string): boolean } = new Set(blocksIn(block).map(idOf)),
  ): number[] {
    const entered = blocksIn(block).filter((each) =>
      this.edgesAt(idOf(each)).some(({ kind, from }) => kind === "traffic" && !inside.has(from)),
    );
    return [...new Set(entered.map((each) => anchorOf(each).x))];
  }
}
