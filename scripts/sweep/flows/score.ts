// Compares the flows of an architecture with labels, whose form `labels.yaml` describes.
import { type Architecture, type Flow, INTERNET } from "../../../src/cloud/architecture/model/types";

export interface Labels {
  readonly flows?: readonly string[] | undefined;
  readonly optional?: readonly string[] | undefined;
}

export interface Score {
  readonly missing: readonly string[];
  /** Flows that are not dashed. References are no flows. */
  readonly solid: readonly Flow[];
  readonly wrong: readonly Flow[];
}

const withoutKeys = (address: string): string => address.replace(/\[("([^"\\]|\\.)*"|\d+|\*)\]/g, "");

export function scoreOf(architecture: Architecture, { flows = [], optional = [] }: Labels): Score {
  const idsOf = (address: string): string[] =>
    address === INTERNET
      ? [INTERNET]
      : [...architecture.boxes, ...architecture.nodes]
          .filter(({ instances, parts }) => [...instances, ...parts].map(withoutKeys).includes(address))
          .map(({ id }) => id);
  const right = new Set<Flow>();

  /** Whether the edges lead from the label's first stop to its last. It notes each that is a step of the way. */
  const isDrawn = (label: string): boolean => {
    const [kind, way = ""] = label.split(": ");
    const stops = way
      .split(" > ")
      .map((text) => ({ ids: idsOf(text.replace(/[()]/g, "")), mayBeSkipped: text.startsWith("(") }));
    const reached = new Set([0]);
    for (const [start, from] of stops.entries()) {
      for (const [end, to] of stops.entries()) {
        if (end <= start || !stops.slice(start + 1, end).every((stop) => stop.mayBeSkipped)) continue;
        const edges = architecture.flows.filter(
          (flow) => flow.kind === kind && from.ids.includes(flow.from) && to.ids.includes(flow.to),
        );
        for (const edge of edges) right.add(edge);
        if (edges.length > 0 && reached.has(start)) reached.add(end);
      }
    }
    return reached.has(stops.length - 1);
  };

  const missing = flows.filter((label) => !isDrawn(label));
  optional.forEach(isDrawn);
  const solid = architecture.flows.filter(({ kind, uncertain }) => kind !== "reference" && !uncertain);
  return { missing, solid, wrong: solid.filter((flow) => !right.has(flow)) };
}
