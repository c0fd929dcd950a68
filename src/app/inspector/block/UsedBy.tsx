import type { ReactNode } from "react";
import { pathText } from "../../../hcl/path";
import { edgesTo } from "../../../terraform/graph/edges";
import { useStore } from "../../state/store";
import { CollapsibleList } from "../sections/CollapsibleList";
import { BlockLink } from "../panel/BlockLink";

/** A longer list starts folded. */
const MAX_OPEN = 12;

export function UsedBy({ address }: { readonly address: string }): ReactNode {
  const module = useStore((state) => state.module);
  const edges = edgesTo(module, address);
  return (
    <CollapsibleList title="Used by" count={edges.length} defaultOpen={edges.length <= MAX_OPEN}>
      {() =>
        edges.map(({ from, reference: { path } }, index) => (
          <BlockLink key={index} block={from} path={path} note={pathText(path)} />
        ))
      }
    </CollapsibleList>
  );
}
