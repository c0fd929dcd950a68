import { CornerLeftUp } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { whyLocked } from "../../../edit/operations/rewrite";
import { callInputsForm } from "../../../ide/form/inputs";
import type { Field } from "../../../ide/form/types";
import type { Block } from "../../../terraform/types";
import { useDiagnostics } from "../../state/diagnostics";
import { leaveModule } from "../../state/navigation";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/Button";
import { FilteredForm } from "../form/FilteredForm";
import { Note } from "../panel/Note";
import styles from "../panel/Panel.module.css";

/** A large module has hundreds of inputs, of which a call sets a few. */
const MANY_INPUTS = 12;
const isShownByDefault = ({ section }: Field): boolean => section.schema.attributes.size <= MANY_INPUTS;

interface CallInputsProps {
  /** The folder of the module that holds the call. */
  readonly dir: string;
  readonly call: Block;
}

/** Terraform reads no variable file in a called module. Its inputs are the arguments of the call. */
export function CallInputs({ dir, call }: CallInputsProps): ReactNode {
  const module = useStore((state) => state.module);
  const isOutside = useStore((state) => state.readOnlyDirs.has(dir));
  const override = useStore(({ project }) => project.module(dir).overrides.get(call.address)?.at(-1));
  const locked = isOutside ? `${call.file} is read-only.` : whyLocked(call)?.reason;
  const subject = useMemo(
    () => ({
      target: { dir, call: call.id },
      block: undefined,
      readOnly: locked !== undefined,
      docsUrl: () => undefined,
    }),
    [dir, call.id, locked],
  );
  const section = useMemo(() => callInputsForm(module, call), [module, call]);
  // A fix would be made in the open module, which is not the one that holds the call.
  const problems = useDiagnostics((result) => result.all)
    .filter(({ blockId, path }) => blockId === call.id && section.schema.attributes.has(String(path?.[0])))
    .map((problem) => ({ ...problem, fixes: undefined }));
  return (
    <FilteredForm
      subject={subject}
      section={section}
      problems={problems}
      isShownByDefault={isShownByDefault}
      keepOrder
      isForThisForm={() => false}
      header={
        <div className={styles.line}>
          <div className={styles.grow}>
            <h2 className={styles.name}>{call.address}</h2>
            <p className={styles.faint}>These are the arguments of the call, in {call.file}.</p>
          </div>
          <IconButton icon={CornerLeftUp} label="Go to the call" onClick={() => leaveModule()} />
        </div>
      }
      above={
        <>
          {locked && <Note>{locked}</Note>}
          {override && override !== call && (
            <Note>What {override.file} sets for this call wins over these fields.</Note>
          )}
          {section.schema.attributes.size === 0 && (
            <p className={styles.faint}>This module has no variables.</p>
          )}
        </>
      }
    />
  );
}
