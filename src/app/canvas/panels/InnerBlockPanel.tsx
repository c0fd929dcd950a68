import { LogIn } from "lucide-react";
import type { ReactNode } from "react";
import type { Diagram } from "../../../diagram/blocks/types";
import { keyText } from "../../../terraform/preview/addresses";
import { iterationsOf } from "../../../terraform/preview/expansion";
import { baseName } from "../../../terraform/paths";
import { listed } from "../../../terraform/wording";
import { Button } from "../../ui/Button";
import { openInner } from "../gestures/inner-blocks";
import { useInteraction } from "../state/interaction";
import styles from "./Panels.module.css";

/** Says which block and instance a selected card inside a call is. Its form is in its own module. */
export function InnerBlockPanel({ diagram }: { readonly diagram: Diagram }): ReactNode {
  const node = useInteraction(({ selectedInner }) => diagram.nodes.get(selectedInner ?? ""));
  const inner = node?.inner;
  const [block] = inner?.module.layersAt(inner.address) ?? [];
  if (!node || !inner || !block) return null;
  const expansion = inner.module.expansionOf(inner.address);
  const keys = iterationsOf(expansion).map(keyText);
  const instances = (): string => {
    if (expansion.kind === "unknown") return expansion.reason;
    if (inner.position !== undefined) return `Instance ${inner.position + 1} of ${keys.length}.`;
    if (keys.length === 0) return "No instance in this environment.";
    return expansion.kind === "single"
      ? ""
      : `${keys.length > 1 ? "Instances" : "Instance"} ${listed(keys)}.`;
  };
  return (
    <section className={styles.innerBlock} aria-label="Block in a called module">
      <div>
        <strong>{node.key}</strong>
        <p>
          {block.address} in {baseName(block.file)}. {instances()}
        </p>
      </div>
      <Button size="sm" icon={LogIn} onClick={() => openInner(inner)}>
        Open module
      </Button>
    </section>
  );
}
