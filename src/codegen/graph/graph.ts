import { indexLines } from "../../hcl/lines";
import { pathText } from "../../hcl/path";
import { memoize } from "../../terraform/cache";
import { edgesOf } from "../../terraform/graph/edges";
import { locate, sourceFileOf } from "../../terraform/locate";
import type { BlockKind, Module, SourceFile } from "../../terraform/types";

/** What `groundplan graph --format json` prints. Programs read it, so it may only grow. */
export interface Graph {
  readonly nodes: readonly {
    readonly address: string;
    readonly kind: BlockKind;
    readonly file: string;
    readonly line: number;
  }[];
  /** `from` holds the reference, at `path`. */
  readonly edges: readonly { readonly from: string; readonly to: string; readonly path: string }[];
}

const linesOf = memoize((file: SourceFile) => indexLines(file.text));

/** One node for each address, where it is first declared, and one edge for each argument that refers to one. */
export function graphOf(module: Module): Graph {
  const nodes = [...module.byAddress.values()].map((block) => {
    const file = sourceFileOf(module, block.file);
    const line = file ? linesOf(file).positionAt(locate(module, block).span.start).line : 1;
    return { address: block.address, kind: block.kind, file: block.file, line };
  });
  const edges = edgesOf(module).map(({ from, to, reference }) => ({
    from: from.address,
    to: to.address,
    path: pathText(reference.path),
  }));
  return { nodes, edges: [...new Map(edges.map((edge) => [JSON.stringify(edge), edge])).values()] };
}
