import clsx from "clsx";
import { LogIn } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Path } from "../../../hcl/ast";
import { blockForm } from "../../../ide/form/block-form";
import { followCalls } from "../../../terraform/preview/read";
import type { ModuleInstance } from "../../../terraform/preview/types";
import { schemaOf } from "../../../terraform/providers/lookup";
import type { Block } from "../../../terraform/types";
import { usePreview } from "../../environments/use-preview";
import { problemsOfCalledBlock } from "../../state/called-diagnostics";
import { useDiagnostics } from "../../state/diagnostics";
import { openModule, reveal } from "../../state/navigation";
import { useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { FilteredForm } from "../form/FilteredForm";
import styles from "../panel/Panel.module.css";
import type { CalledBlock } from "../panel/view";
import { BlockHeader } from "./BlockHeader";
import { docsUrlAt } from "./BlockPanel";
import { ExpansionNotes, InstanceSteps } from "./Instances";

const never = (): boolean => false;

interface CalledFormProps extends Pick<CalledBlock, "calls"> {
  readonly block: Block;
  readonly holder: ModuleInstance;
}

function CalledForm({ calls, block, holder }: CalledFormProps): ReactNode {
  const project = useStore((state) => state.project);
  const module = project.module(holder.dir);
  const lookup = useStore((state) => schemaOf(project, module, block, state.schemas));
  const schema = lookup.status === "ready" ? lookup.type : undefined;
  const inCalls = useDiagnostics((result) => result.inCalls);
  const subject = useMemo(
    () => ({
      target: { dir: holder.dir, call: block.id },
      block: undefined,
      calls,
      readOnly: true,
      docsUrl: (path: Path) => schema && docsUrlAt(schema, path),
    }),
    [holder.dir, block.id, calls, schema],
  );
  const section = useMemo(() => blockForm(project, module, block, schema), [project, module, block, schema]);
  const open = (): void => {
    openModule(holder.dir, calls);
    reveal({ blockId: block.id, focus: "inspector" });
  };
  return (
    <FilteredForm
      subject={subject}
      section={section}
      problems={problemsOfCalledBlock(inCalls, holder, block)}
      isShownByDefault={never}
      hasMeta
      keepOrder={block.kind === "module"}
      isForThisForm={never}
      header={
        <>
          <BlockHeader block={block} schema={schema} readOnly holder={holder} />
          <InstanceSteps block={block} holder={holder} />
        </>
      }
      above={
        <>
          <div className={styles.line}>
            <p className={clsx(styles.faint, styles.grow)}>With the values of {holder.address}.</p>
            <Button size="sm" icon={LogIn} onClick={open}>
              {module.readOnly ? "Open in module" : "Edit in module"}
            </Button>
          </div>
          <ExpansionNotes block={block} holder={holder} />
        </>
      }
    />
  );
}

/** A block of a called module, with the values that its caller gives. Other calls may share it, so it is edited there. */
export function CalledBlockPanel({
  calledBlock: { calls, address },
  fallback,
}: {
  readonly calledBlock: CalledBlock;
  readonly fallback: ReactNode;
}): ReactNode {
  const holder = followCalls(usePreview().preview.root, calls);
  const [block] = holder?.layersAt(address) ?? [];
  if (!holder || !block) return fallback;
  return <CalledForm key={block.id} calls={calls} block={block} holder={holder} />;
}
