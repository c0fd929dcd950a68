interface Visit<Node> {
  readonly node: Node;
  readonly index: number;
  readonly successors: readonly Node[];
  /** The earliest open node that it leads back to. */
  low: number;
  next: number;
  open: boolean;
}

/**
 * The strongly connected groups that `roots` lead to, each after all the groups that it leads to.
 * This is Tarjan's algorithm with a stack of its own, since a chain of locals can be very long.
 */
export function componentsOf<Node>(
  roots: Iterable<Node>,
  successorsOf: (node: Node) => readonly Node[],
): Node[][] {
  const visits = new Map<Node, Visit<Node>>();
  const trail: Visit<Node>[] = [];
  const open: Visit<Node>[] = [];
  const components: Node[][] = [];
  const enter = (node: Node): void => {
    const index = visits.size;
    const visit = { node, index, successors: successorsOf(node), low: index, next: 0, open: true };
    visits.set(node, visit);
    trail.push(visit);
    open.push(visit);
  };
  const leave = (visit: Visit<Node>): void => {
    trail.pop();
    const parent = trail.at(-1);
    if (parent) parent.low = Math.min(parent.low, visit.low);
    if (visit.low !== visit.index) return;
    const members = open.splice(open.lastIndexOf(visit));
    for (const member of members) member.open = false;
    components.push(members.map((member) => member.node));
  };
  for (const root of roots) {
    if (!visits.has(root)) enter(root);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const successor = visit.successors[visit.next++];
      const seen = successor === undefined ? undefined : visits.get(successor);
      if (successor === undefined) leave(visit);
      else if (!seen) enter(successor);
      else if (seen.open) visit.low = Math.min(visit.low, seen.index);
    }
  }
  return components;
}
