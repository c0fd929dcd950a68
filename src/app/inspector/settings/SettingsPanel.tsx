import type { ReactNode } from "react";
import { stringValue } from "../../../hcl/literal";
import { valueAt } from "../../../hcl/path";
import { literal } from "../../../hcl/print";
import { NO_PROBLEMS, problemsUnder } from "../../../ide/form/problems";
import { onSettings, settingsBlock } from "../../../ide/form/settings";
import { removeAt, setArgument } from "../../../edit/operations/arguments";
import { useDiagnostics } from "../../state/diagnostics";
import { isReadOnly, useStore } from "../../state/store";
import { LabelledInput } from "../fields/LabelledInput";
import { useTyping } from "../draft-input/use-typing";
import notes from "../fields/Notes.module.css";
import { ProblemNotes } from "../fields/ProblemNotes";
import styles from "../panel/Panel.module.css";
import sections from "../sections/Section.module.css";
import { Backend } from "./Backend";
import { Providers } from "./Providers";

const NAME = "required_version";

function RequiredVersion(): ReactNode {
  const holder = useStore(({ module }) => settingsBlock(module, NAME));
  const isTofu = useStore(({ module }) => module.dialect === "opentofu");
  const readOnly = useStore(isReadOnly);
  const problems = useDiagnostics((result) => result.byBlock.get(holder?.id ?? "")) ?? NO_PROBLEMS;
  const typing = useTyping();
  const write = (text: string): ReturnType<typeof typing.edit> =>
    typing.edit(
      text === ""
        ? onSettings(NAME, (target) => removeAt(target, [NAME]), { add: false })
        : onSettings(NAME, (target) => setArgument(target, [NAME], literal(text))),
    );
  return (
    <LabelledInput
      label={NAME}
      path={NAME}
      value={stringValue(holder && valueAt(holder.body, [NAME])) ?? ""}
      placeholder="Any version"
      readOnly={readOnly}
      invalid={problemsUnder(problems, [NAME]).some(({ severity }) => severity === "error")}
      write={write}
      revert={typing.revert}
      onFinish={typing.end}
    >
      <ProblemNotes problems={problemsUnder(problems, [NAME])} readOnly={readOnly} />
      <p className={notes.note}>
        The versions of {isTofu ? "OpenTofu" : "Terraform"} to accept, such as &gt;= 1.9.
      </p>
    </LabelledInput>
  );
}

/** What the module's `terraform` and `provider` blocks say, wherever they stand. */
export function SettingsPanel(): ReactNode {
  return (
    <div className={styles.scroll}>
      <RequiredVersion />
      <h2 className={sections.heading}>Providers</h2>
      <Providers />
      <h2 className={sections.heading}>Backend</h2>
      <Backend />
    </div>
  );
}
