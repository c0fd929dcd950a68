import type { ProblemCount } from "../../checks/problem-counts";
import type { Content } from "../../diagram/architecture/model/types";
import { nodesById, reachOf, type Repository } from "../../terraform/repository/repository";

/** What `groundplan graph --view repository` prints. Programs read it, so it may only grow. */
export function repositoryJson(
  repository: Repository,
  { boxes, nodes, edges }: Content,
  problems: ReadonlyMap<string, ProblemCount>,
): string {
  const detailsOf = (id: string): object => {
    const node = nodesById(repository).get(id);
    if (!node) return { kind: "folder" };
    const { roots, readers } = reachOf(repository, id);
    const { errors = 0, warnings = 0 } = ("dir" in node && problems.get(node.dir)) || {};
    return {
      kind: node.kind,
      ...("backend" in node && { backend: node.backend }),
      ...("versions" in node && { versions: node.versions }),
      ...("dir" in node && { error_count: errors, warning_count: warnings }),
      roots,
      state_readers: readers,
    };
  };
  const json = {
    nodes: [...boxes, ...nodes].map(({ id, name, parent = null }) => ({
      id,
      label: name,
      parent,
      ...detailsOf(id),
    })),
    edges: edges.map(({ from, to, kind, label, dashed }) => ({ from, to, kind, label, uncertain: dashed })),
  };
  return `${JSON.stringify(json, null, 2)}\n`;
}
