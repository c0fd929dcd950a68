import { type ReactNode, useState } from "react";
import { sizeOfExpansion } from "../../../terraform/preview/expansion";
import type { Expansion, ModuleInstance } from "../../../terraform/preview/types";
import type { Block } from "../../../terraform/types";
import { counted } from "../../../terraform/wording";
import { InstancePicker } from "../../environments/InstancePicker";
import { sharedCodeText } from "../../environments/shared-code";
import { useEnvironments } from "../../environments/state";
import { usePreview } from "../../environments/use-preview";
import { openModule } from "../../state/navigation";
import { rootDirOf, useStore } from "../../state/store";
import { Badge } from "../../ui/Badge";
import { EvaluatedValue } from "../fields/EvaluatedValue";
import { Note } from "../panel/Note";
import styles from "../panel/Panel.module.css";
import { showInstance, showUnknownInputs, useInstanceKey } from "../panel/view";

interface BlockProps {
  readonly block: Block;
  /** The module instance that holds it, if that is not the open one. */
  readonly holder?: ModuleInstance | undefined;
}

const REPEATABLE = new Set<Block["kind"]>(["resource", "data", "ephemeral", "module"]);

function useExpansion({ block: { kind, address }, holder }: BlockProps): Expansion {
  const { instance } = usePreview();
  return REPEATABLE.has(kind) ? (holder ?? instance).expansionOf(address) : { kind: "single" };
}

export function InstanceCount(props: BlockProps): ReactNode {
  const expansion = useExpansion(props);
  if (expansion.kind === "single") return null;
  if (expansion.kind === "unknown") return <Badge tone="accent">{expansion.argument} not known</Badge>;
  const count = counted(sizeOfExpansion(expansion), "instance");
  return expansion.marks?.assumed.length ? (
    <Badge tone="warning">{count}, assumed</Badge>
  ) : (
    <Badge tone="accent">{count}</Badge>
  );
}

export function InstanceSteps({ block, holder }: BlockProps): ReactNode {
  return (
    <InstancePicker
      label="Instance"
      withSteps
      expansion={useExpansion({ block, holder })}
      chosen={useInstanceKey(block.id)}
      onChoose={(key) => showInstance(block.id, key)}
    />
  );
}

function assumeAtRoot(): void {
  const state = useStore.getState();
  if (state.trail.length > 0) openModule(rootDirOf(state));
  showUnknownInputs();
}

/** Why a block has no instances to step through. */
export function ExpansionNotes(props: BlockProps): ReactNode {
  const expansion = useExpansion(props);
  const environment = useEnvironments((state) => state.current.name);
  const canAssume = expansion.marks?.missing.some(({ kind }) => kind !== "file");
  if (expansion.kind === "unknown")
    return (
      <Note actions={canAssume ? { "Assume a value": assumeAtRoot } : undefined}>{expansion.reason}</Note>
    );
  return (
    sizeOfExpansion(expansion) === 0 && (
      <Note>It has no instance in the {environment} environment. The values show what one would get.</Note>
    )
  );
}

/** The same, with what a variable comes to, and who else an edit affects. */
export function InstanceNotes({ block }: BlockProps): ReactNode {
  const { instance } = usePreview();
  const [shared] = useState(() => sharedCodeText(useStore.getState()));
  return (
    <>
      <ExpansionNotes block={block} />
      {shared && <p className={styles.faint}>{shared}</p>}
      {block.kind === "variable" && (
        <EvaluatedValue values={[instance.valueOf(block.address).value]} module={instance} reader={block} />
      )}
    </>
  );
}
