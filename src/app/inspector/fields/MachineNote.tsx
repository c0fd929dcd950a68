import type { ReactNode } from "react";
import { stringValue } from "../../../hcl/literal";
import type { Field } from "../../../ide/form/types";
import { subjectOf } from "../../../ide/hints/subjects";
import type { HintSubject } from "../../../ide/hints/types";
import { useCloudHints } from "../panel/use-lazy";
import { useEditor } from "./context";
import styles from "./Notes.module.css";

function Size({ subject, name }: { readonly subject: HintSubject; readonly name: string }): ReactNode {
  const size = useCloudHints()?.machineSize(subject, name);
  return size && <p className={styles.note}>{size}</p>;
}

/** The CPUs and memory of the machine type that a field names, by its text or else by its value. */
export function MachineNote({
  field,
  evaluated,
}: {
  readonly field: Field;
  readonly evaluated?: string;
}): ReactNode {
  const { block } = useEditor();
  const name = evaluated ?? stringValue(field.value);
  const subject = name && block ? subjectOf(block, field.path) : undefined;
  const isMachine = subject?.topic === "machine" || subject?.topic === "database-machine";
  return name && isMachine && <Size subject={subject} name={name} />;
}
