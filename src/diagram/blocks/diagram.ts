import type { Path } from "../../hcl/ast";
import { pushTo } from "../../terraform/cache";
import { ancestry, nodesOf } from "./nodes";
import type { Structure } from "./structure";
import type { Diagram, DiagramEdge, ViewOptions, Link, NodeId } from "./types";

/** A node that this many edges lead to is a hub. */
const HUB = 10;
/** This many edges from one argument are a list of things, such as every bucket in a policy. */
const LIST = { busy: 6, always: 24 };
/** A diagram with more edges than this is busy. */
const BUSY = 32;
const META_ARGUMENTS = new Set<unknown>(["count", "for_each", "depends_on"]);

/** `network_interface.0.subnetwork`, but `vpc_security_group_ids` for any item of that list. */
function pathLabel(path: Path): string {
  return path.slice(0, path.findLastIndex((step) => typeof step === "string") + 1).join(".");
}

function labelOf(links: readonly Link[]): string {
  const isMeta = ({ path }: Link): number => Number(META_ARGUMENTS.has(path[0]));
  const [first = "", ...others] = new Set(
    links.toSorted((a, b) => isMeta(a) - isMeta(b)).map(({ path }) => pathLabel(path)),
  );
  return others.length > 0 ? `${first} +${others.length}` : first;
}

interface Bundle {
  readonly from: NodeId;
  readonly to: NodeId;
  readonly links: Link[];
}

function bundlesOf(
  structure: Structure,
  { nodes, shownAs }: Pick<Diagram, "nodes" | "shownAs">,
): Map<string, Bundle> {
  const inside = (inner: NodeId, outer: NodeId): boolean =>
    ancestry(nodes, inner).some(({ id }) => id === outer);
  const bundles = new Map<string, Bundle>();
  for (const [holder, from] of shownAs) {
    const dependencies = structure.drawn.get(holder) ?? [];
    for (const link of dependencies.flatMap(({ link, indirect }) =>
      shownAs.has(link.target) ? [link] : indirect,
    )) {
      const to = shownAs.get(link.target);
      // Being inside a box says that much already.
      if (to === undefined || inside(from, to) || inside(to, from)) continue;
      const bundle = bundles.get(`${from}>${to}`) ?? { from, to, links: [] };
      bundle.links.push(link);
      bundles.set(`${from}>${to}`, bundle);
    }
  }
  return bundles;
}

function countsBy(bundles: readonly Bundle[], keyOf: (bundle: Bundle) => string): (bundle: Bundle) => number {
  const counts = new Map<string, number>();
  for (const key of bundles.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (bundle) => counts.get(keyOf(bundle)) ?? 0;
}

function faintnessAmong(bundles: readonly Bundle[]): (bundle: Bundle) => boolean {
  const busy = bundles.length > BUSY;
  const toSameNode = countsBy(bundles, ({ to }) => to);
  const fromSameArgument = countsBy(bundles, ({ from, links: [first] }) =>
    [from, first?.path.filter((step) => typeof step === "string")].join(),
  );
  return (bundle) =>
    toSameNode(bundle) >= HUB ||
    fromSameArgument(bundle) >= (busy ? LIST.busy : LIST.always) ||
    // These say only how many there are, or what to wait for.
    (busy && bundle.links.every(({ path }) => path[0] === "depends_on" || path[0] === "count"));
}

export function diagramOf(structure: Structure, view: ViewOptions, collapsed: ReadonlySet<string>): Diagram {
  const shown = nodesOf(structure, view, collapsed);
  const bundles = bundlesOf(structure, shown);
  const isFaint = faintnessAmong([...bundles.values()]);
  const { cycles } = structure;
  const edgesAt = new Map<NodeId, DiagramEdge[]>();
  const edges = [...bundles].map(([id, { from, to, links }]): DiagramEdge => {
    const inCycle = links.some(
      ({ holder, target }) => cycles.has(holder) && cycles.get(holder) === cycles.get(target),
    );
    const indirect = links.every((link) => link.throughLocal);
    const faint = !inCycle && isFaint({ from, to, links });
    const edge = { id, from, to, label: labelOf(links), links, indirect, faint, inCycle };
    pushTo(edgesAt, from, edge);
    pushTo(edgesAt, to, edge);
    return edge;
  });
  const expanded = [...structure.calls].flatMap(([id, call]) =>
    call.expanded ? (structure.blocks.byId.get(id)?.address ?? []) : [],
  );
  return { ...shown, edges, edgesAt, instance: structure.instance, expanded: new Set(expanded) };
}
