import type { ReactNode } from "react";
import { pathText } from "../../../hcl/path";
import { edgesTo } from "../../../terraform/graph/edges";
import { useStore } from "../../state/store";
import { Fold } from "../sections/CollapsibleList";
import { BlockLink } from "../panel/BlockLink";

/** A longer list starts folded. */
const MOST_OPEN = 12;

export function UsedBy({ address }: { readonly address: string }): ReactNode {
  const module = useStore((state) => state.module);
  const edges = edgesTo(module, address);
  return (
    <Fold title="Used by" count={edges.length} openAtFirst={edges.length <= MOST_OPEN}>
      {() =>
        edges.map(({ from, reference: { path } }, index) => (
          <BlockLink key={index} block={from} path={path} note={pathText(path)} />
        ))
      }
    </Fold>
  );
}
